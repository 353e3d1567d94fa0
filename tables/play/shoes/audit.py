"""Every shoe against its seeds, and every round's cards against its shoe."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from tables.coach.side_bets import cards_left
from tables.common.auditing import Advance, ByOwner, advancing, unwatched
from tables.common.reading import in_batches
from tables.engine.cards import DECK, Card, read_cards
from tables.engine.inputs import ShoeEvent
from tables.engine.log import read_log
from tables.engine.shoe import Shoe
from tables.engine.shuffle import commitment, fair_shuffle
from tables.play.models.rounds import RoundRecord, RoundStatus
from tables.play.models.shoes import ShoeRecord
from tables.play.models.tables import Table


class Walk:
    """A table's shoes, dealt out again in order. Each is audited as it is put aside."""

    def __init__(self, table: Table, shoes: Iterator[ShoeRecord]) -> None:
        """Begin before the table's first shoe."""
        self.table = table
        self.findings: list[str] = []
        self._shoes = shoes
        self._record: ShoeRecord | None = None
        self._shoe = Shoe(())
        self._voided: int | None = None
        self._is_lost = False

    def deal(self, record: RoundRecord) -> None:
        """Deal a round's cards, which must begin where the round before it stopped."""
        while (self._record is None or self._record.pk != record.shoe_id) and self.next_shoe():
            pass
        if self._record is None:
            self.findings.append(f"{record}: its shoe is not the one that its table had.")
        elif record.status == RoundStatus.VOID:
            # Its log may be why it was voided. Voiding retires every shoe that it drew from.
            self._voided, self._is_lost = record.pk, True
        elif not self._follows(record, self._record) and not self._is_lost:
            self.findings.append(f"{record}: its cards are not the next in shoe {record.shoe_id}.")
            self._is_lost = True

    def next_shoe(self) -> bool:
        """Put the shoe aside and take up the next, and say whether there was one."""
        done, dealt = self._record, len(self._shoe.dealt)
        if done and done.dealt != dealt and not self._is_lost:
            self.findings.append(f"{done}: {done.dealt} cards are gone, but rounds took {dealt}.")
        record = self._record = next(self._shoes, None)
        self._shoe = Shoe(())
        if record is None:
            return False
        self._is_lost = self._voided is not None and record.first_round_id == self._voided
        try:
            cards = read_cards(record.order)
            self._shoe = Shoe(cards)
            self.findings += [f"{record}: {f}" for f in _audit_shoe(record, cards, self.table)]
        except ValueError:
            self.findings.append(f"{record}: its seed or its order is damaged.")
            self._is_lost = True
        return True

    def _follows(self, record: RoundRecord, shoe: ShoeRecord) -> bool:
        """Whether a round drew exactly the cards that came next."""
        try:
            log, counts, card_counts = read_log(record.log), record.counts, record.card_counts
        except ValueError:
            return False
        fits = record.first_card == len(self._shoe.dealt) and counts == self._shoe.counts()
        fits &= not card_counts or card_counts == cards_left(shoe.decks, self._shoe.dealt)
        for entry in log:
            if isinstance(entry, Card):
                fits &= self._shoe.cards_left > 0 and self._shoe.draw() == entry
            elif isinstance(entry, ShoeEvent):
                fits &= not self._shoe.cards_left
                fits &= entry is ShoeEvent.RUN_OUT or self.next_shoe()
        if shoe.revealed_at and record.status == RoundStatus.PLAYING:
            self.findings.append(f"{shoe}: it was revealed while round {record.pk} is in play.")
        return fits


def audit_shoes(advance: Advance = unwatched) -> Iterator[str]:
    """Shoes that their seeds do not make, and rounds whose cards their shoes did not hold."""
    shoes = ByOwner(ShoeRecord.objects.all(), "table_id", "id")
    rounds = ByOwner(RoundRecord.objects.exclude(dealt_at=None), "table_id", "id")
    for table in chain.from_iterable(in_batches(Table.objects.all())):
        walk = Walk(table, shoes.of(table.pk))
        for record in advancing(rounds.of(table.pk), advance):
            walk.deal(record)
        while walk.next_shoe():
            pass
        yield from walk.findings


def _audit_shoe(shoe: ShoeRecord, cards: tuple[Card, ...], table: Table) -> Iterator[str]:
    """What is wrong with one shoe. Where cards are typed, a person picks the order."""
    seed = bytes.fromhex(shoe.server_seed)
    if commitment(seed) != shoe.commitment:
        yield "its seed does not match its commitment."
    if shoe.revealed_at and not shoe.retired_at:
        yield "it was revealed before it was retired."
    if cards and table.mode.cards_are_typed:
        if Counter(cards) != Counter(DECK * shoe.decks):
            yield "it does not hold whole decks."
    elif cards and cards != fair_shuffle(seed, shoe.player_seeds.split(","), shoe.decks):
        yield "its order does not follow from its seeds."
