"""A player's history as rows, and as lines of CSV or JSON. All of it is read a batch at a time.

No row of the CSV holds anything that a person typed, so no cell can be taken for a formula.
"""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from operator import attrgetter
from typing import Any, NamedTuple

from tables.accounts.models import Player
from tables.coach.grade import Grade
from tables.engine.errors import Cause, RefusalError
from tables.engine.inputs import Decider
from tables.history.models.plays import Play
from tables.history.queries.plays import boxes_in, graded_plays_of, newest_graded_plays
from tables.history.queries.selection import EVERYTHING, Selection

MOST_ROUNDS = 200_000


class HandRow(NamedTuple):
    """A row of the CSV. A box's first hand carries its insurance and side bets, in `net` too."""

    round: int
    time: str
    rules: str
    currency: str
    hand: int
    cards: str
    dealer_cards: str
    stake: int
    insurance: int
    outcome: str
    net: int
    balance: int
    moves: str
    verdicts: str = ""
    costs: str = ""
    box: int = 1
    side_bets: str = ""
    side_staked: int = 0
    side_net: int = 0
    side_cost: str = "0.00"
    game: str = ""


def hand_rows(player: Player, selection: Selection = EVERYTHING) -> Iterator[HandRow]:
    """A row for each hand, oldest first."""
    for play, grades in graded_plays_of(player, selection):
        time = player.local_time(play.ended_at)
        for number, hand in enumerate(play.hands, start=1):
            is_first = number == 1
            yield HandRow(
                round=play.round_id,
                time=time,
                rules=play.rules_key,
                currency=play.currency,
                hand=number,
                cards=hand.cards,
                dealer_cards=play.dealer_cards,
                stake=hand.stake,
                insurance=play.insurance * is_first,
                outcome=hand.outcome,
                net=hand.net + (play.insurance_net + play.side_net) * is_first,
                balance=play.balance,
                moves=_moves_in_words(play) * is_first,
                verdicts=" ".join(grade.verdict for grade in grades) * is_first,
                costs=" ".join(f"{_cost(grade):.2f}" for grade in grades) * is_first,
                box=play.box + 1,
                side_bets=_side_bets_in_words(play) * is_first,
                side_staked=play.side_staked * is_first,
                side_net=play.side_net * is_first,
                side_cost=f"{play.side_cost * is_first:z.2f}",
                game=play.rules_title,
            )


def round_rows(player: Player, selection: Selection = EVERYTHING) -> Iterator[dict[str, Any]]:
    """A JSON object for each box of each round, oldest first."""
    return (_round_row(player, *graded) for graded in graded_plays_of(player, selection))


def latest_round_rows(
    player: Player, *, before: int, most: int
) -> tuple[list[dict[str, Any]], bool]:
    """The rows of the newest rounds, or of those that ended before one, and whether there are more.

    A round's boxes are never parted.
    """
    beyond = (
        min(boxes_in(before, player.pk), key=attrgetter("pk"), default=None) if before else None
    )
    if before and not beyond:
        raise RefusalError(f"Round {before} is not one of yours.", Cause.BAD_MESSAGE)
    found = newest_graded_plays(player, beyond=beyond, most=most + 1)
    cut = found[most][0].round_id if len(found) > most else None
    rows = [_round_row(player, play, grades) for play, grades in found if play.round_id != cut]
    return rows, cut is not None


def _round_row(player: Player, play: Play, grades: list[Grade]) -> dict[str, Any]:
    """One box of one round."""
    return {
        "round": play.round_id,
        "time": player.local_time(play.ended_at),
        "rules": play.rules_key,
        "currency": play.currency,
        "seat": play.seat + 1,
        "bet": play.bet,
        "hands": [hand._asdict() for hand in play.hands],
        "dealer_cards": play.dealer_cards,
        "decisions": [
            move._asdict() | _judgement(grade)
            for move, grade in zip_longest(play.moves, grades[: len(play.moves)])
        ],
        "insurance": play.insurance,
        "insurance_net": play.insurance_net,
        "staked": play.staked,
        "net": play.net,
        "balance": play.balance,
        "box": play.box + 1,
        "boxes": play.boxes,
        "side_bets": [side._asdict() for side in play.side_bets],
        "side_staked": play.side_staked,
        "side_net": play.side_net,
        "side_cost": play.side_cost,
        "game": play.rules_title,
    }


def csv_lines(rows: Iterable[HandRow]) -> Iterator[str]:
    """The heading, and a line for each row."""
    line = io.StringIO()
    writer = csv.writer(line)
    for row in chain([HandRow._fields], rows):
        writer.writerow(row)
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def json_lines(rows: Iterable[dict[str, Any]]) -> Iterator[str]:
    """A line for each object."""
    return (json.dumps(row) + "\n" for row in rows)


def _judgement(grade: Grade | None) -> dict[str, Any]:
    """A decision's verdict, the chart's move and the cost, or nulls if it has no grade yet."""
    if grade is None:
        return {"verdict": None, "chart_move": None, "cost": None}
    return {"verdict": grade.verdict, "chart_move": grade.chart_move, "cost": _cost(grade)}


def _cost(grade: Grade) -> float:
    """What a decision cost the player. One that the table made is not held against them."""
    return grade.cost if grade.is_charged else 0.0


def _side_bets_in_words(play: Play) -> str:
    """A box's side bets and the lines that won, such as `pairs=10(mixed_pair) three_card=10`."""
    return " ".join(
        f"{key}={stake}" + (f"({line.lower().replace(' ', '_')})" if line else "")
        for key, stake, _, line in play.side_bets
    )


def _moves_in_words(play: Play) -> str:
    """A box's decisions, such as `hit(hinted) stand(clock)`."""
    return " ".join(
        move + "(hinted)" * hinted + f"({by})" * (by is not Decider.PLAYER)
        for move, by, hinted in play.moves
    )
