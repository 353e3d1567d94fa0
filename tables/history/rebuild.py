"""Working out every summary and grade again from the rounds, while play goes on.

The counting is done outside any transaction. Each short transaction then takes the lock that the
usual writer takes, counts what has come in since, and writes whole values. So a rebuild may be
killed, repeated or run twice at once.
"""

from collections.abc import Callable, Iterator
from itertools import chain

from django.db import transaction
from django.db.models import F

from tables.accounts.models import Player
from tables.bank.models import Bankroll
from tables.common.reading import in_batches, snapshot
from tables.engine.outcomes import Tally
from tables.history.grading.grader import BATCH, grade_plays
from tables.history.grading.rebuild import rebuild_grade_sums, regrade
from tables.history.models.plays import Play, PlayKind
from tables.history.models.summaries import Block, Standing
from tables.history.recount import Boards, Recount
from tables.play.models.rounds import DamagedRoundError

# Each play is read for its own row and grades, for its bankroll's summaries and for the grade sums.
PASSES = 3
# The whole stake and result are left alone: they belong with the ledger, which is never edited.
_DESCRIPTIONS = (
    *("hands_text", "moves_text", "dealer_cards", "marks", "cell"),
    *("box", "boxes", "others_net"),
    *("sides_text", "side_staked", "side_net", "side_cost"),
)


def rebuild(advance: Callable[[int], object] = lambda _: None) -> list[str]:
    """Rebuild everything, and say what was too damaged. `advance` is told of plays as they pass."""
    faults = []
    for plays in in_batches(Play.objects.select_related("round"), size=BATCH):
        faults += replay_plays(plays)
        regrade(grade_plays(plays))
        advance(len(plays))
    for player in chain.from_iterable(in_batches(Player.objects.all())):
        for bankroll in Bankroll.objects.filter(player=player):
            try:
                rebuild_bankroll(bankroll, advance)
            except (ValueError, ZeroDivisionError):
                faults.append(f"{bankroll}: a play is damaged, so its summaries stay as they were.")
        rebuild_grade_sums(player.pk, advance)
    advance((PASSES - 1) * rebuild_orphans())
    return faults


def replay_plays(plays: list[Play]) -> list[str]:
    """Describe plays afresh from their rounds' logs, and name those whose rounds don't replay."""
    faults = []
    for play in plays:
        try:
            due = _replayed(play)
        except DamagedRoundError:
            faults.append(f"{play}: the round does not replay, so it has no grades.")
        else:
            described = {name: getattr(due, name) for name in _DESCRIPTIONS}
            if any(getattr(play, name) != value for name, value in described.items()):
                Play.objects.filter(pk=play.pk).update(**described)
                vars(play).update(described)
    return faults


def rebuild_bankroll(bankroll: Bankroll, advance: Callable[[int], object]) -> None:
    """Recount one bankroll. Its lock is held only for the plays that settled meanwhile."""
    assert bankroll.player_id is not None
    owner = {"player_id": bankroll.player_id, "currency": bankroll.currency}
    recount = Recount()
    for plays in _uncounted(bankroll, recount):
        blocks = [block for play in plays for block in recount.add(play)]
        if blocks := _differing(blocks):
            with transaction.atomic():
                if _lock(bankroll):
                    _store(blocks)
        advance(len(plays))
    with transaction.atomic():
        if not _lock(bankroll):
            return
        late = chain.from_iterable(_uncounted(bankroll, recount))
        _store([block for play in late for block in recount.add(play)])
        Block.objects.filter(**owner, first__gt=recount.next_number - F("size")).delete()
        standings = Standing.objects.filter(**owner)
        if Boards(standings=standings).totals != recount.boards.totals:
            standings.delete()
            Standing.objects.bulk_create(recount.boards.standings(bankroll.player_id))
        PlayKind.objects.bulk_create(
            [
                PlayKind(player_id=bankroll.player_id, rules_key=k, marks=m)
                for k, m in recount.kinds
            ],
            ignore_conflicts=True,
        )
        bankroll.tally = recount.summary.tally
        bankroll.save(update_fields=Tally._fields)


def rebuild_orphans() -> int:
    """Recount the standings of deleted accounts, and say how many plays they hold."""
    orphans = Play.objects.filter(player=None, bet__gt=0)
    with snapshot():
        stored, count = list(Standing.objects.filter(player=None)), orphans.count()
        counted = Boards(chain.from_iterable(in_batches(orphans)))
    if Boards(standings=stored).totals != counted.totals:
        with transaction.atomic():
            # An account deleted since the snapshot keeps its own rows.
            deleted, _ = Standing.objects.filter(pk__in=[row.pk for row in stored]).delete()
            if deleted == len(stored):
                Standing.objects.bulk_create(counted.standings(None))
    return count


def _replayed(play: Play) -> Play:
    """The play that its round's log gives."""
    game = play.round.replay()
    if game.need is not None or play.seat not in game.bets or play.round.ended_at is None:
        raise DamagedRoundError
    return Play.of(play.round, game.view(), game.log, play.seat)


def _uncounted(bankroll: Bankroll, recount: Recount) -> Iterator[list[Play]]:
    """The bankroll's plays that a recount has yet to add, in order."""
    assert bankroll.player_id is not None
    plays = Play.objects.filter(player_id=bankroll.player_id, currency=bankroll.currency)
    return in_batches(plays.filter(number__gte=recount.next_number), by="number")


def _lock(bankroll: Bankroll) -> bool:
    """Lock a bankroll as a table does, and say whether it still exists."""
    return Bankroll.objects.select_for_update(no_key=True).filter(pk=bankroll.pk).exists()


def _differing(blocks: list[Block]) -> list[Block]:
    """Those of one bankroll's blocks that are not stored with just this text."""
    if not blocks:
        return []
    stored = Block.objects.filter(
        player_id=blocks[0].player_id,
        currency=blocks[0].currency,
        size__in={block.size for block in blocks},
        first__in={block.first for block in blocks},
    )
    texts = set(stored.values_list("size", "first", "text"))
    return [block for block in blocks if (block.size, block.first, block.text) not in texts]


def _store(blocks: list[Block]) -> None:
    """Write blocks over any that are in their places."""
    Block.objects.bulk_create(
        blocks,
        update_conflicts=True,
        update_fields=["text"],
        unique_fields=["player", "currency", "size", "first"],
    )
