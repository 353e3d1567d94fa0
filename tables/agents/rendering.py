"""A round as text, for a person who watches an agent."""

from tables.agents.observations import Asked, Observation
from tables.engine.view import HandView, RoundView


def round_text(view: RoundView, observation: Observation) -> str:
    """The cards that a lone player can see, and then their actions or result. Money is in bets."""
    [seat] = view.seats
    lines = [f"Dealer: {_cards(view.dealer)}"]
    for number, hand in enumerate(seat.hands, start=1):
        note = f", {hand.outcome}" if hand.outcome else ", to play" * hand.active
        lines.append(f"Hand {number}: {_cards(hand)}, bet {hand.stake / seat.bet:g}{note}")
    if seat.insurance:
        lines.append(f"Insurance: {seat.insurance / seat.bet:g}")
    if observation.asked is Asked.ROUND_OVER:
        lines.append(f"Result: {seat.net / seat.bet:+g}" if seat.net else "Result: 0")
    elif observation.asked is Asked.NOTHING:
        lines.append("Nothing to decide. Any action collects the reward.")
    else:
        actions = (f"{action} {action.move}" for action in observation.actions)
        lines.append(f"Actions: {', '.join(actions)}")
    return "\n".join(lines) + "\n"


def _cards(hand: HandView) -> str:
    """A hand's cards, with their total if all are face up."""
    return str(hand) if hand.has_face_down else f"{hand} ({hand.total})"
