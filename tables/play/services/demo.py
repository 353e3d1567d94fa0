"""Choosing the cards at a demo table. No other table takes a typed card."""

from tables.engine.cards import CardChoice
from tables.engine.errors import Cause, RefusalError
from tables.engine.feeding import CardQueue
from tables.engine.view import CardNeed
from tables.play.live_table import LiveTable
from tables.play.services import dealer
from tables.play.services.change import answering
from tables.play.shoes import services as shoes


def type_cards(*, code: str, player_id: int, turn: int, cards: list[CardChoice]) -> None:
    """Add cards to those typed ahead. One that is needed now must be in the shoe."""
    with answering(code, player_id, turn) as (live, _):
        _need_demo(live)
        queue = CardQueue.from_text(live.table.cards_ahead)
        live.table.announce(None)
        if _needs_card(live):
            dealer.feed(live, queue.deal_typed(shoes.TableShoe(live), cards))
        else:
            queue.add(cards)
        live.table.cards_ahead = str(queue)


def draw_any(*, code: str, player_id: int, turn: int) -> None:
    """Let the shoe choose the card that is needed now."""
    with answering(code, player_id, turn) as (live, _):
        _need_demo(live)
        if not _needs_card(live):
            raise RefusalError("No card is needed now.", Cause.NOT_NOW)
        queue = CardQueue.from_text(live.table.cards_ahead)
        dealer.feed(live, queue.deal_any(shoes.TableShoe(live)))
        live.table.cards_ahead = str(queue)
        live.table.announce(None)


def clear_cards(*, code: str, player_id: int, turn: int) -> None:
    """Forget the cards typed ahead."""
    with answering(code, player_id, turn) as (live, _):
        _need_demo(live)
        live.table.cards_ahead = ""
        live.table.announce(None)


def _needs_card(live: LiveTable) -> bool:
    """Whether the round is waiting for a card."""
    return live.game is not None and isinstance(live.game.need, CardNeed)


def _need_demo(live: LiveTable) -> None:
    """Refuse at a table whose shoe chooses the cards."""
    if not live.table.mode.cards_are_typed:
        raise RefusalError("Only a demo table takes typed cards.", Cause.NOT_ALLOWED)
