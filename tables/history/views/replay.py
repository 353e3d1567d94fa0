"""The replay of a round, and sharing it."""

import secrets
from operator import attrgetter

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.text import capfirst
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tables.accounts.models import Player
from tables.accounts.visitors import answers_for, may_open_any_round, player_of
from tables.coach.computer import computer_name
from tables.common.links import link_for_others
from tables.common.previews import Preview
from tables.felt.facts import BOT_MARK, without_bot_mark
from tables.felt.frames import Frame, felt_frame
from tables.history.models.plays import Play, ShareLink
from tables.history.queries.grades import valued_grades
from tables.history.queries.plays import next_costliest
from tables.history.queries.replay import END, ReplayStep, replay_steps, side_figures
from tables.play.access import members_among
from tables.play.bookkeeping.services import catch_up
from tables.play.models.rounds import DamagedRoundError, RoundRecord, RoundStatus
from tables.play.models.shoes import ShoeRecord
from tables.strategy.links import drill_address

_DRAWN = ("dealer", "seats", "dealer_hand", "places")
_NO_REPLAY = {
    RoundStatus.BETTING: "This round has not been dealt yet.",
    RoundStatus.PLAYING: "This round is still in play. Its replay comes when it is settled.",
    RoundStatus.VOID: "This round was called off, and every stake in it was refunded.",
    RoundStatus.SETTLED: "This round was played at a demo table, which keeps no history.",
}


def share_link(*, player: Player, record: RoundRecord) -> None:
    """Make the player's link to a round, unless they have one."""
    token = secrets.token_urlsafe(16)
    ShareLink.objects.get_or_create(player=player, round=record, defaults={"token": token})


def withdraw_link(*, player: Player, record: RoundRecord) -> None:
    """Stop the player's link to a round from working."""
    ShareLink.objects.filter(player=player, round=record).delete()


@never_cache
def round_page(request: HttpRequest, pk: int) -> HttpResponse:
    """A round, for its players and its bots' owners, for staff, and for holders of a share link."""
    record = get_object_or_404(RoundRecord.objects.select_related("table"), pk=pk)
    user, token = request.user, request.GET.get("share", "")
    if is_overseer := may_open_any_round(user):
        catch_up()
    plays, has_stake = _plays_in(record), False
    if user.pk and not any(play.player_id == user.pk for play in plays):
        # A round with no plays yet has only its ledger entries to say who was in it.
        theirs = Q(bankroll__player=user.pk) | Q(bankroll__player__owner=user.pk)
        stakers = set(record.entries.filter(theirs).values_list("bankroll__player", flat=True))
        has_stake = bool(stakers)
        if [bot_id for bot_id in stakers - {user.pk} if catch_up(bot_id)]:
            plays = _plays_in(record)
    mine = [play for play in plays if play.player and answers_for(user, play.player)]
    own = next((play for play in mine if play.player_id == user.pk), None)
    shared = _shared_play(record, plays, token)
    play = shared or own or next(iter(mine), None)
    is_insider = bool(is_overseer or mine or (has_stake and not plays))
    if not (play or is_insider):
        if token:
            return render(request, "history/replay/withdrawn.html", {"round_id": pk}, status=403)
        if not user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        raise PermissionDenied("Only those who played in a round can open it, or share it by link.")
    if not plays:
        return _no_replay(request, record, _NO_REPLAY[RoundStatus(record.status)])
    play = _asked_for(request, plays if is_overseer else [] if shared else mine) or play
    try:
        return _replay(
            request,
            record,
            plays,
            play or plays[0],
            own=own,
            is_insider=is_insider,
            token=token if shared else "",
        )
    except DamagedRoundError:
        return _no_replay(request, record, "This round's record is damaged, so it can't be shown.")


@require_POST
@login_required
def share(request: HttpRequest, pk: int) -> HttpResponse:
    """Make or withdraw the player's link to a round that they played in, and keep their step."""
    player = player_of(request)
    record = get_object_or_404(RoundRecord, pk=pk)
    if not record.plays.filter(player=player).exists():
        raise PermissionDenied("Only those who played in a round can share it.")
    change = withdraw_link if "withdraw" in request.POST else share_link
    change(player=player, record=record)
    return redirect(_address(record, step=request.POST.get("step", "")) + "#share")


def _plays_in(record: RoundRecord) -> list[Play]:
    """A round's boxes, in the order of their seats."""
    return list(record.plays.select_related("player").order_by("seat"))


def _asked_for(request: HttpRequest, plays: list[Play]) -> Play | None:
    """The one of some boxes that the address names, by its `seat` or by the id of its `bot`."""
    seat, bot = request.GET.get("seat"), request.GET.get("bot")
    return next((p for p in plays if seat == str(p.seat) or bot == str(p.player_id)), None)


def _replay(
    request: HttpRequest,
    record: RoundRecord,
    plays: list[Play],
    play: Play,
    *,
    own: Play | None,
    is_insider: bool,
    token: str,
) -> HttpResponse:
    """The page that follows the player of one box through a round, on all of their boxes."""
    whole = record.replay()
    if any(each.seat not in whole.bets for each in plays):
        raise DamagedRoundError
    owner = whole.bets[play.seat].owner
    boxes = [each for each in plays if whole.bets[each.seat].owner == owner]
    valued, is_own = [valued_grades(box) for box in boxes], own in boxes
    grades = sorted((grade for found in valued for grade in found or []), key=attrgetter("step"))
    names = {each.seat: _name(each, shown=is_insider or each in boxes) for each in plays}
    may_verify = True
    if record.table.is_for_club and not may_open_any_round(request.user):
        is_member, names = _names_in_club(record, plays, boxes, request.user.pk)
        may_verify = is_member or is_insider
    everyone = {each.seat: _box_name(each, names[each.seat]) for each in plays}
    everyone |= {seat: computer_name(seat) for seat in record.computers}
    steps = replay_steps(whole, boxes, everyone, grades)
    # A graded decision is shown as it was faced, before the move changed the table.
    shown = [steps[place - 1] if step.grade else step for place, step in enumerate(steps)]
    mistakes = [grade for grade in grades if grade.is_charged]
    link = record.share_links.filter(player=play.player).first() if is_own else None
    first = _first_step(request, steps)
    later_shoes = ShoeRecord.objects.filter(first_round=record).values_list("pk", flat=True)
    shows_balance = is_insider or not (play.player and play.player.is_private)
    studied = play.player if play.player and answers_for(request.user, play.player) else None
    context = {
        "round_id": record.pk,
        "shows_balance": shows_balance,
        "rules": record.rules,
        "play": play,
        "seats": [box.seat for box in boxes],
        "staked": sum(box.staked for box in boxes),
        "sides": side_figures(boxes),
        "names": {each.seat: names[each.seat] for each in plays if not each.box},
        "name": names[play.seat],
        "is_own": is_own,
        "own_bot": None if is_own else studied,
        "took_part": own is not None,
        "may_follow_any": may_open_any_round(request.user),
        "is_graded": None not in valued,
        "steps": steps,
        "frames": [_frame(record, step, everyone, shows_balance) for step in shown],
        "first_step": first,
        "first_key": steps[first].key,
        "mistakes": mistakes,
        "next_play": studied and mistakes and next_costliest(studied, play),
        "drill": drill_address(record.rules, (grade.cell for grade in mistakes)),
        "shoes": sorted({record.shoe_id or 0, *later_shoes}) if may_verify else [],
        "link": link and link_for_others(request, _address(record, link.token, steps[first].key)),
        "preview": _preview(record, token, steps[first]) if token else None,
    }
    return render(request, "history/replay/replay.html", context)


def _address(record: RoundRecord, token: str = "", step: str = "") -> str:
    """A replay's address, with any share token, that opens on a step. It needs none for the end."""
    query = {"share": token, "step": "" if step == END else step}
    return reverse("round", args=[record.pk], query={k: v for k, v in query.items() if v})


def _preview(record: RoundRecord, token: str, step: ReplayStep) -> Preview:
    """A share link's preview. It may ask the question faced, but has no name, money or outcome."""
    title = "A round of blackjack, replayed"
    if step.grade:
        title = f"{capfirst(str(step.grade.cell))}: what would you do?"
    return Preview(
        title,
        f"Step through a round under {record.rules.title} rules, with the coach's verdicts.",
        _address(record, token, step.key),
    )


def _no_replay(request: HttpRequest, record: RoundRecord, reason: str) -> HttpResponse:
    """The page of a round that has nothing to show."""
    return render(
        request, "history/replay/no_replay.html", {"round_id": record.pk, "reason": reason}
    )


def _frame(
    record: RoundRecord, step: ReplayStep, names: dict[int, str], shows_balance: bool
) -> Frame:
    """What the page needs to draw one step."""
    frame = felt_frame(record.rules, step.view, names=names, seat=None, computers=record.computers)
    balance = record.rules.currency.amount(step.balance) if shows_balance else ""
    return {part: frame[part] for part in _DRAWN} | {"balance_text": balance}


def _first_step(request: HttpRequest, steps: list[ReplayStep]) -> int:
    """Where to open: on the step whose key is `step`, or at the end."""
    places = {step.key: place for place, step in enumerate(steps)}
    return places.get(request.GET.get("step", ""), len(steps) - 1)


def _shared_play(record: RoundRecord, plays: list[Play], token: str) -> Play | None:
    """The play of whoever made the link with this token."""
    links = record.share_links.all() if token else []
    sharers = [link.player_id for link in links if constant_time_compare(link.token, token)]
    return next((play for play in plays if play.player_id in sharers), None)


def _name(play: Play, *, shown: bool) -> str:
    """The name of a box's player. One who keeps their page private is not named to outsiders."""
    if play.player is None:
        return "Deleted player"
    return play.player.username if shown or not play.player.is_private else _unnamed(play)


def _names_in_club(
    record: RoundRecord, plays: list[Play], followed: list[Play], reader_id: int | None
) -> tuple[bool, dict[int, str]]:
    """Whether the reader is in a round's club, and the name that they see for each box.

    Members see club names. Others see only the account of the player whom they follow, since
    more would tell them who is in the club.
    """
    members = members_among(record.table, [reader_id or 0, *(p.player_id or 0 for p in plays)])
    is_member = reader_id in members

    def name(play: Play) -> str:
        """The name of one box."""
        if is_member and play.player_id in members:
            return members[play.player_id].name
        is_shown = play.player is None or (play in followed and not is_member)
        return _name(play, shown=True) if is_shown else _unnamed(play)

    return is_member, {play.seat: name(play) for play in plays}


def _unnamed(play: Play) -> str:
    """A box by its seat alone. A bot keeps its mark."""
    return f"Seat {play.seat + 1}{BOT_MARK if play.player and play.player.is_bot else ''}"


def _box_name(play: Play, name: str) -> str:
    """A name that tells a box from its player's others."""
    if play.boxes == 1 or name == _unnamed(play):
        return name
    # The felt knows a bot by the end of its name.
    return f"{without_bot_mark(name)} (box {play.box + 1}){BOT_MARK * name.endswith(BOT_MARK)}"
