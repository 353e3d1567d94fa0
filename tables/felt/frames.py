"""A frame made from rules and a round alone, for any page that shows the felt."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from tables.engine.legal import most_insurance
from tables.engine.rules import Rules
from tables.engine.view import DecisionNeed, Phase, RoundView
from tables.felt.drawing import draw_dealer, draw_place
from tables.felt.facts import Place, cards_facts, dealer_facts, place_facts, rules_facts
from tables.felt.parts import Part, drawn
from tables.felt.results import draw_result
from tables.felt.status import PLACE_YOUR_BET, Status, StatusCode, question

Frame = dict[str, Any]


def felt_frame(
    rules: Rules,
    view: RoundView | None,
    *,
    names: Mapping[int, str],
    seat: int | None = 0,
    balance: int = 0,
    commands: Iterable[str] = (),
    turn: int = 0,
    round_id: int | str | None = None,
    default_bet: int | None = None,
    bets: Mapping[int, int] | None = None,
    computers: Collection[int] = (),
    status: Status | None = None,
    clock: float | None = None,
    version: int = 0,
    shows_totals: bool = True,
) -> Frame:
    """The whole frame for the player at `seat`, or for a watcher if that is None.

    `view` is the round in play or the one just settled, and `bets` are placed on the next.
    `balance` is the player's unstaked money, after the payout once the round is settled. Without
    `shows_totals`, no label or sentence gives a total.
    """
    places = seat_places(rules, view, names=names, bets=bets or {}, computers=computers)
    places = [place._replace(shows_totals=shows_totals) for place in places]
    allowed = [str(command) for command in commands]
    in_round = any(place.view and place.number == seat for place in places)
    status = status or _status(view if in_round else None, seat, allowed, shows_totals)
    you: Frame = {"seat": seat, "turn": turn, "commands": allowed, **status_part(status)}
    if seat is not None:
        you |= player_part(
            rules, view if in_round else None, seat, balance, shows_totals=shows_totals
        )
        you["boxes"] = [p.number for p in places if seat in (p.number, p.held_by)]
        you["default_bet"] = default_bet or rules.default_bet
    return felt_part(rules, view, places, shows_totals=shows_totals) | {
        "version": version,
        "round": round_id,
        "clock": clock,
        "you": you,
    }


def seat_places(
    rules: Rules,
    view: RoundView | None,
    *,
    names: Mapping[int, str],
    bets: Mapping[int, int],
    computers: Collection[int] = (),
) -> list[Place]:
    """A place for each named seat, from the left. A new bet sweeps its seat's cards away."""
    dealt = {seat.seat: seat for seat in view.seats if seat.seat not in bets} if view else {}
    awaited = view.need.seats if view and isinstance(view.need, DecisionNeed) else ()
    return [
        Place(
            number,
            name,
            rules.currency,
            dealt.get(number),
            bets.get(number, 0),
            is_awaited=number in awaited,
            doubles_face_down=rules.double_face_down,
            is_computer=number in computers,
            held_by=dealt[number].held_by if number in dealt else None,
        )
        for number, name in sorted(names.items())
    ]


def felt_part(
    rules: Rules,
    view: RoundView | None,
    places: Sequence[Place],
    *,
    part: Part = drawn,
    shows_totals: bool = True,
) -> Frame:
    """What everyone sees on the felt: as HTML, as data and as text. `part` makes each piece."""
    hands = {str(seat.seat): seat.hands for seat in view.seats} if view else {}
    hands = {"dealer": (view.dealer,), **hands} if view else {}
    return {
        "type": "table",
        "phase": view.phase if view and not view.is_settled else "betting",
        "rules": part(rules_facts, rules),
        "dealer": part(draw_dealer, view.dealer if view else None, rules.hole_card, shows_totals),
        "seats": [part(draw_place, place) for place in places],
        "dealer_hand": part(dealer_facts, view.dealer, view.hole_card, shows_totals)
        if view
        else None,
        "places": [part(place_facts, place) for place in places],
        "cards": {owner: part(cards_facts, held) for owner, held in hands.items()},
    }


def status_part(status: Status) -> Frame:
    """A person's status, as a sentence and as a code."""
    return {"status": status.text, "status_code": status.code}


def player_part(
    rules: Rules, view: RoundView | None, seat: int, balance: int, *, shows_totals: bool = True
) -> Frame:
    """A player's money, and their decision or result in `view`, which they were dealt into.

    `seat` is their own. The part names instead the box that is being asked, if one is.
    """
    amount = rules.currency.amount
    part: Frame = {"in_round": bool(view), "balance": balance, "balance_text": amount(balance)}
    if view is None:
        return part
    boxes = view.boxes(seat)
    unpaid = balance
    if view.is_settled:
        unpaid -= sum(box.payout for box in boxes)
        part["result"] = draw_result(view, seat, rules.currency, balance, shows_totals)
        part["net"] = sum(box.net for box in boxes)
        part["unpaid_text"] = amount(max(0, unpaid))
    elif view.need and (asked := view.asked(seat)) is not None:
        box = view.seat(asked)
        hand = box.hands[view.need.hand]
        part |= {"seat": asked, "hand": str(hand), "up": str(view.up_card)}
        part |= {"total": hand.total.points, "soft": hand.total.soft}
        if view.phase is Phase.INSURANCE:
            part["most_insurance"] = most_insurance(box.bet, balance)
    if side_returned := sum(box.side_returned for box in boxes):
        part["undealt_text"] = amount(max(0, unpaid - side_returned))
    return part


def _status(
    view: RoundView | None, seat: int | None, commands: list[str], shows_totals: bool
) -> Status:
    """The status that follows from the round and the commands allowed."""
    if seat is None:
        return Status(StatusCode.WATCHING, "")
    if "bet" in commands:
        return PLACE_YOUR_BET
    if view and view.is_settled:
        return Status(StatusCode.ROUND_OVER, "")
    asked = question(view, seat, shows_totals=shows_totals) if view and commands else None
    return asked or Status(StatusCode.WAITING, "Waiting for the others.")
