from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine.cards import DECK, Total, read_cards
from tables.engine.inputs import Bet, Decision, Move
from tables.engine.rules import NAMED_RULES, STRIP, EarlySurrender
from tables.engine.shuffle import fair_shuffle
from tables.engine.view import Phase
from tables.tournaments.dealing import Deal, common_view, covered, deal_of, kept_shoes

RULES = st.sampled_from(
    [
        *NAMED_RULES.values(),
        replace(STRIP, early_surrender=EarlySurrender.ANY),
        replace(STRIP, hole_card=False),
    ]
)
SEEDS = st.binary(min_size=32, max_size=32)


def play_at_random(deal, rules, data):
    """Every state of one player's round, from the deal to its settlement."""
    bet, decisions = Bet(0, 10, data.draw(st.sampled_from([0, 10, 1000]))), []
    games = [deal.play(rules, bet)]
    while (game := games[-1]).phase is not Phase.SETTLED:
        funds = bet.amount + bet.funds - game.view().seat(0).staked
        move = data.draw(st.sampled_from(game.moves(0, funds)))
        decisions.append(Decision(0, move, funds, 5 * (move is Move.INSURE)))
        games.append(deal.play(rules, bet, decisions))
    return games


def dealers_hand(shoe, rules):
    """The dealer's whole hand, worked out from the shoe alone, with no player and no engine."""
    cards = [shoe[1], shoe[3]] if rules.hole_card else [shoe[3], shoe[1]]
    while (total := Total.of(cards)).points < 17 or (
        rules.dealer_hits_soft_17 and total == (17, True)
    ):
        cards.append(shoe[1 - len(cards)])
    return tuple(cards)


@settings(max_examples=400)
@given(SEEDS, RULES, st.integers(1, 50), st.data())
def test_the_dealers_hand_never_depends_on_a_players_moves(seed, rules, number, data):
    shoe = fair_shuffle(seed, [f"hand-{number}"], rules.decks)
    view = play_at_random(deal_of(seed, rules.decks, number), rules, data)[-1].view()
    whole, hands = dealers_hand(shoe, rules), view.seat(0).hands

    assert view.dealer.cards == whole[: len(view.dealer.cards)]
    if any(not (hand.is_bust or hand.surrendered or hand.is_blackjack) for hand in hands):
        assert view.dealer.cards == whole
    drawn = [
        card for _, card in sorted(p for h in hands for p in zip(h.orders, h.cards, strict=True))
    ]
    assert drawn == [shoe[0], shoe[2], *shoe[4 : len(drawn) + 2]]


@settings(max_examples=300)
@given(SEEDS, RULES, st.sampled_from(DECK), st.sampled_from(read_cards("AS KS 6S")), st.data())
def test_a_waiting_players_view_is_the_same_whatever_the_dealer_holds(seed, rules, hole, up, data):
    shoe = deal_of(seed, rules.decks, 1).shoe
    real = Deal((*shoe[:3], up, *shoe[4:]))
    other = Deal((shoe[0], hole, shoe[2], up, *shoe[4:-12], *reversed(shoe[-12:])))
    assert common_view(real, rules) == common_view(other, rules)
    for game in play_at_random(real, rules, data):
        made = [entry for entry in game.log if isinstance(entry, Decision)]
        twin = other.play(rules, game.bets[0])
        for count in range(1, len(made) + 1):
            if twin.phase is Phase.SETTLED:
                return
            twin = other.play(rules, game.bets[0], made[:count])
        assert covered(game.view(), rules) == covered(twin.view(), rules)


def test_only_hands_with_a_real_decision_are_kept():
    def is_kept(player, dealer="6S 9S"):
        (first, second), (up, hole) = read_cards(player), read_cards(dealer)
        return Deal((first, hole, second, up)).has_real_decision

    assert all(map(is_kept, ["4S 5S", "10S 6S", "AS 2S", "AS 8S", "2S 2H", "9S 9H", "AS AH"]))
    assert not any(map(is_kept, ["3S 5S", "10S 7S", "AS 9S", "AS KS", "JS QS"]))
    assert not is_kept("10S 6S", "AS KS")
    assert not is_kept("10S 6S", "KS AS")


def test_the_kept_shoes_are_the_first_that_hold_a_decision():
    seed = (885).to_bytes(32)
    kept = kept_shoes(seed, 6, 10)
    assert (len(kept), kept[0], 2 in kept) == (10, 1, False)
    assert list(kept) == [
        n for n in range(1, kept[-1] + 1) if deal_of(seed, 6, n).has_real_decision
    ]
