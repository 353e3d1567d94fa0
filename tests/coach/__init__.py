from tables.engine.cards import Card
from tables.engine.inputs import Bet, Decision, Move, ShoeEvent
from tables.engine.round import Round


def play(rules, script, *, seats=1, bet=10, funds=1000):
    """A round from cards, moves and shoe events, each move made by the first seat waited for."""
    played = Round(rules, [Bet(seat, bet, funds) for seat in range(seats)])
    for word in script.split():
        if word in set(Move):
            amount = bet // 2 if word == Move.INSURE else 0
            played.apply(Decision(played.need.seats[0], Move(word), funds, amount))
        else:
            played.apply(ShoeEvent(word) if word.islower() else Card.from_code(word))
    return played
