"""How a whole room played a hand, and what each move was worth."""

from collections import Counter
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import F, Max, Sum

from tables.coach.cells import hand_name
from tables.coach.grade import Grade
from tables.engine.cards import Card
from tables.engine.inputs import Move
from tables.tournaments.dealing import CommonQuestion, opening
from tables.tournaments.models import PlayedHand, Tournament
from tables.tournaments.ranking import in_bets
from tables.tournaments.sharing import shared

# A stack of this many bets covers insurance, and then a double or a split.
_AMPLE_BETS = 3


class PollAnswer(NamedTuple):
    """One answer to a question: how many gave it, and what it wins on average, in bets.

    `bar` is its players as a percentage of the most popular answer's. Besides the best move,
    the chart's is right, as is one that was the best that its players had the chips for.
    """

    move: Move
    players: int
    bar: int
    value: float | None
    is_best: bool
    is_right: bool


class Poll(NamedTuple):
    """A question, and its answers from the best to the worst."""

    question: CommonQuestion
    choices: tuple[PollAnswer, ...]


class Recap(NamedTuple):
    """A hand as the room played it. `slips` counts the players who made a mistake in it."""

    number: int
    cards: tuple[Card, ...]
    up_card: Card
    polls: tuple[Poll, ...]
    players: int
    slips: int
    mean_cost: float

    @property
    def name(self) -> str:
        """The name of the first two cards."""
        return hand_name([card.points for card in self.cards])

    @property
    def up_cards(self) -> tuple[Card]:
        """The up card, as the list of cards that a template draws."""
        return (self.up_card,)

    @property
    def flawless(self) -> int:
        """How many made no mistake."""
        return self.players - self.slips


class _Group(NamedTuple):
    """The players who opened a hand in the same way, with the id of one's hand as a sample."""

    number: int
    opening: str
    players: int
    slips: int
    cost: int
    sample: int


@shared(64, key=lambda tournament, number=None: (tournament.code, tournament.version, number))
def recaps(tournament: Tournament, number: int | None = None) -> list[Recap]:
    """The recap of one hand, or of each. A hand that nobody has been graded on has none."""
    counted = tournament.tallies.filter(players__gt=0)
    wanted = counted.filter(number=number) if number else counted
    sums: Any = wanted.values_list("number", "opening").annotate(
        Sum("players"), Sum("slips"), Sum("cost"), Max("sample")
    )
    groups = map(_Group._make, sums.order_by("number", "opening"))
    return [
        _recap(tournament, hand, tuple(own))
        for hand, own in groupby(groups, lambda group: group.number)
    ]


def hardest(hands: list[Recap], most: int = 3) -> list[Recap]:
    """The hands whose mistakes cost a player most on average."""
    return sorted((hand for hand in hands if hand.slips), key=lambda hand: -hand.mean_cost)[:most]


@shared(1024, key=lambda tournament, number, groups: (tournament.code, groups))
def _recap(tournament: Tournament, number: int, groups: tuple[_Group, ...]) -> Recap:
    """The recap of one hand, which stands while others are graded."""
    latest = PlayedHand.objects.in_bulk([group.sample for group in groups])
    samples = {pk: _with_most_choice(play) for pk, play in latest.items()}
    deal = tournament.deal(number)
    is_early = tournament.rules.asks_early_surrender(deal.up_card.points)
    votes: dict[CommonQuestion, Counter[Move]] = {
        question: Counter() for question in CommonQuestion
    }
    graded: dict[CommonQuestion, list[Grade]] = {question: [] for question in CommonQuestion}
    # Half of an odd bet is rounded down, so an even one shows the values as a chart has them.
    for group in sorted(groups, key=lambda group: samples[group.sample].bet % 2):
        grades = samples[group.sample].grades
        answers = opening([grade.move for grade in grades], asks_early_surrender=is_early)
        for (question, move), grade in zip(answers.items(), grades, strict=False):
            votes[question][move] += group.players
            graded[question].append(grade)
    polls = [
        _poll(question, votes[question], graded[question])
        for question in CommonQuestion
        if votes[question]
    ]
    players, slips = sum(g.players for g in groups), sum(g.slips for g in groups)
    mean_cost = in_bets(sum(int(group.cost) for group in groups)) / players
    return Recap(number, deal.first_cards, deal.up_card, tuple(polls), players, slips, mean_cost)


def _with_most_choice(play: PlayedHand) -> PlayedHand:
    """A hand, or if it was short of chips, the one with most to spare of those that opened alike.

    A hit can be right for a player who can't afford to double, and a mistake for all the others.
    """
    if play.stack >= _AMPLE_BETS * play.bet:
        return play
    alike = PlayedHand.objects.filter(
        tournament=play.tournament_id,
        number=play.number,
        opening=play.opening,
        cost__isnull=False,
        entry__is_removed=False,
    )
    return alike.order_by(F("bet") * 1.0 / F("stack")).first() or play


def _poll(question: CommonQuestion, votes: Counter[Move], grades: list[Grade]) -> Poll:
    """A question's answers, valued for a player who had the chips for all of them."""
    fullest = max(grades, key=lambda grade: len(grade.advice.options))
    advice = fullest.advice
    costly = {grade.move for grade in grades if grade.cost}
    right = {advice.best, fullest.chart_move, *(set(votes) - costly)}
    choices = [
        PollAnswer(
            move,
            votes[move],
            round(100 * votes[move] / max(votes.values())),
            advice.values.get(move),
            move is advice.best,
            move in right,
        )
        for move in dict.fromkeys([*advice.values, *votes])
    ]
    return Poll(question, tuple(choices))
