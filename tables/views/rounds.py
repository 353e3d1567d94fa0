"""The replay of a round, and sharing it."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST

from tables.engine.view import RoundView
from tables.live.felt import Place, draw_dealer, draw_place
from tables.models import Play, RoundRecord, RoundStatus, ShoeRecord
from tables.models.rounds import DamagedRoundError
from tables.reports.grades import grades_of
from tables.reports.replay import replay_steps
from tables.services import sharing
from tables.views.visitors import player_of

_NO_REPLAY = {
    RoundStatus.BETTING: "This round has not been dealt yet.",
    RoundStatus.PLAYING: "This round is still in play. Its replay comes when it is settled.",
    RoundStatus.VOID: "This round was called off, and every stake in it was refunded.",
    RoundStatus.SETTLED: "This round was played at a demo table, which keeps no history.",
}


def round_page(request: HttpRequest, pk: int) -> HttpResponse:
    """A round, for those who played in it, for staff, and for anyone with a player's link."""
    record = get_object_or_404(RoundRecord, pk=pk)
    plays = list(record.plays.select_related("player").order_by("seat"))
    user = request.user
    own = next((play for play in plays if user.pk and play.player_id == user.pk), None)
    play = own or _shared_play(record, plays, request.GET.get("share", ""))
    # A round with no plays has only its ledger entries to say who was in it.
    stakes = record.entries.filter(bankroll__player=user.pk or 0)
    is_insider = bool(user.is_staff or own or (not plays and stakes.exists()))
    if not (play or is_insider):
        if not user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        raise PermissionDenied("Only those who played in a round can open it, or share it by link.")
    if not plays:
        return _no_replay(request, record, _NO_REPLAY[RoundStatus(record.status)])
    if user.is_staff:
        play = next((p for p in plays if str(p.seat) == request.GET.get("seat")), play)
    play = play or plays[0]
    names = {p.seat: _name(p, shown=is_insider or p is play) for p in plays}
    try:
        return _replay(request, record, play, names, is_own=play is own)
    except DamagedRoundError:
        return _no_replay(request, record, "This round's record is damaged, so it can't be shown.")


@require_POST
@login_required
def share(request: HttpRequest, pk: int) -> HttpResponse:
    """Make or withdraw the player's link to a round that they played in."""
    player = player_of(request)
    record = get_object_or_404(RoundRecord, pk=pk)
    if not record.plays.filter(player=player).exists():
        raise PermissionDenied("Only those who played in a round can share it.")
    change = sharing.withdraw if "withdraw" in request.POST else sharing.share
    change(player=player, record=record)
    return redirect(f"{record.get_absolute_url()}#share")


def _replay(
    request: HttpRequest, record: RoundRecord, play: Play, names: dict[int, str], *, is_own: bool
) -> HttpResponse:
    """The page that follows one seat through a round."""
    grades = grades_of(play)
    steps = replay_steps(play, names, grades or [])
    link = record.share_links.filter(player=play.player).first() if is_own else None
    later_shoes = ShoeRecord.objects.filter(first_round=record).values_list("pk", flat=True)
    context = {
        "round_id": record.pk,
        "rules": record.rules,
        "play": play,
        "names": names,
        "name": names[play.seat],
        "is_own": is_own,
        "is_graded": grades is not None,
        "scenes": [(s, draw_dealer(s.view.dealer), _seats(record, s.view, names)) for s in steps],
        "shoes": sorted({record.shoe_id or 0, *later_shoes}),
        "link": request.build_absolute_uri(link.get_absolute_url()) if link else "",
    }
    return render(request, "rounds/replay.html", context)


def _no_replay(request: HttpRequest, record: RoundRecord, reason: str) -> HttpResponse:
    """The page of a round that has nothing to show."""
    return render(request, "rounds/no_replay.html", {"round_id": record.pk, "reason": reason})


def _seats(record: RoundRecord, view: RoundView, names: dict[int, str]) -> list[str]:
    """Each seat's part of the felt."""
    currency = record.rules.currency
    return [draw_place(Place(seat.seat, names[seat.seat], currency, seat)) for seat in view.seats]


def _shared_play(record: RoundRecord, plays: list[Play], token: str) -> Play | None:
    """The play of whoever made the link with this token."""
    links = record.share_links.all() if token else []
    sharers = [link.player_id for link in links if constant_time_compare(link.token, token)]
    return next((play for play in plays if play.player_id in sharers), None)


def _name(play: Play, *, shown: bool) -> str:
    """A seat's name. One who keeps their page private is not named to outsiders."""
    if play.player is None:
        return "Deleted player"
    return play.player.username if shown or not play.player.is_private else f"Seat {play.seat + 1}"
