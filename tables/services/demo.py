"""Choosing the cards at a demo table. No other table takes a typed card."""

from tables.engine.cards import CardChoice
from tables.engine.errors import RefusalError
from tables.engine.parsing import MAX_CARDS
from tables.engine.view import CardNeed
from tables.models.live_table import LiveTable
from tables.services import dealer, shoes
from tables.services.change import answering


def type_cards(*, code: str, player_id: int, turn: int, cards: list[CardChoice]) -> None:
    """Add cards to those typed ahead. One that is needed now must be in the shoe."""
    with answering(code, player_id, turn) as (live, _):
        _need_demo(live)
        if not cards:
            raise RefusalError("No card was given. Type one such as 10H, or a list of them.")
        live.table.notice = ""
        if _needs_card(live):
            dealer.feed(live, shoes.take(live, cards[0]))
            cards = cards[1:]
        ahead = [*live.table.cards_ahead.split(), *map(str, cards)]
        if len(ahead) > MAX_CARDS:
            raise RefusalError(f"That is too many cards ahead: at most {MAX_CARDS}.")
        live.table.cards_ahead = " ".join(ahead)


def draw_any(*, code: str, player_id: int, turn: int) -> None:
    """Let the shoe choose the card that is needed now."""
    with answering(code, player_id, turn) as (live, _):
        _need_demo(live)
        if not _needs_card(live):
            raise RefusalError("No card is needed now.")
        dealer.feed(live, shoes.draw(live))


def clear_cards(*, code: str, player_id: int, turn: int) -> None:
    """Forget the cards typed ahead."""
    with answering(code, player_id, turn) as (live, _):
        _need_demo(live)
        live.table.cards_ahead = ""


def _needs_card(live: LiveTable) -> bool:
    """Whether the round is waiting for a card."""
    return live.game is not None and isinstance(live.game.need, CardNeed)


def _need_demo(live: LiveTable) -> None:
    """Refuse at a real table."""
    if not live.table.is_demo:
        raise RefusalError("Only a demo table takes typed cards.")
