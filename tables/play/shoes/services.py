"""A shoe's life at a table: committed, shuffled, dealt from, retired and revealed."""

import secrets
from dataclasses import dataclass

from tables.engine.cards import Card, CardChoice, write_cards
from tables.engine.notices import Notice
from tables.engine.shuffle import SEED_BYTES, commitment, fair_shuffle
from tables.play.live_table import LiveTable
from tables.play.models.shoes import ShoeRecord
from tables.play.models.tables import Table


@dataclass(frozen=True, slots=True)
class TableShoe:
    """A locked table's shoe, as the engine's `CardSupply`."""

    live: LiveTable

    @property
    def cards_left(self) -> int:
        """How many cards remain."""
        return self.live.shoe.cards_left

    def draw(self) -> Card:
        """Deal the next card."""
        return draw(self.live)

    def take(self, choice: CardChoice) -> Card:
        """Deal a chosen card."""
        return take(self.live, choice)

    def reshuffle(self) -> None:
        """Bring in the next shoe in the middle of a round, and announce it."""
        change_shoe(self.live)
        self.live.table.announce(Notice.RESHUFFLE)


def committed_shoe(table: Table) -> ShoeRecord:
    """A new, unsaved shoe with a secret seed from the operating system."""
    seed = secrets.token_bytes(SEED_BYTES)
    return ShoeRecord(
        table_id=table.pk,
        server_seed=seed.hex(),
        commitment=commitment(seed),
        decks=table.rules.decks,
    )


def open_shoe(live: LiveTable) -> ShoeRecord:
    """The table's shoe, shuffled with the seats' seeds if no card has been needed before."""
    shoe = live.shoe
    if not shoe.order:
        seats = (sitter.seat for sitter in live.sitters)
        seeds = [seat.seed for seat in seats if seat.seed and seat.seed_shoe >= shoe.pk]
        shoe.player_seeds = ",".join(seeds)
        shoe.order = write_cards(fair_shuffle(bytes.fromhex(shoe.server_seed), seeds, shoe.decks))
        shoe.first_round_id = live.table.round_id
    return shoe


def draw(live: LiveTable) -> Card:
    """Deal the shoe's next card."""
    record = open_shoe(live)
    card = record.next_card()
    record.dealt += 1
    return card


def take(live: LiveTable, choice: CardChoice) -> Card:
    """Deal a chosen card at a demo table."""
    record = open_shoe(live)
    shoe = record.shoe()
    card = shoe.take(choice)
    record.order = write_cards(shoe.cards)
    record.dealt += 1
    return card


def shuffle(live: LiveTable, cause: Notice) -> None:
    """Bring in the next shoe between rounds, and announce it."""
    change_shoe(live)
    live.table.announce(cause)


def change_shoe(live: LiveTable) -> None:
    """Retire the shoe, unless it is untouched, and commit to one more."""
    if live.shoe.order:
        retire(live, live.shoe)
        live.shoe, live.next_shoe = live.next_shoe, live.rows.create(committed_shoe(live.table))
        live.table.shoe_id, live.table.next_shoe_id = live.shoe.pk, live.next_shoe.pk
    live.shoe.decks = live.next_shoe.decks = live.table.rules.decks


def retire(live: LiveTable, shoe: ShoeRecord) -> None:
    """Take a shoe out of play. In mid-round its seed would give away the hole card, so it waits."""
    shoe.retired_at = live.now
    if not live.in_play:
        shoe.revealed_at = live.now


def reveal_retired(live: LiveTable) -> None:
    """Reveal the shoes that were retired during the round that just ended."""
    if live.record and live.record.shoe_id != live.shoe.pk:
        live.rows.flush()
        waiting = live.table.shoes.filter(retired_at__isnull=False, revealed_at=None)
        waiting.update(revealed_at=live.now)
