"""The way into a club, its list of members, and the steps that change someone's place in it."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from tables.accounts.guest_names import typed_name
from tables.accounts.models import Player
from tables.accounts.visitors import player_or_guest
from tables.clubs import limits
from tables.clubs.access import (
    Confirmation,
    for_leaders,
    for_members,
    look_up,
    show,
    telling_refusal,
)
from tables.clubs.forms import MemberNameForm
from tables.clubs.members import guests, services
from tables.clubs.models.clubs import Club, Member, MemberStatus
from tables.clubs.names import by_name
from tables.common.forms import numbers_in
from tables.common.links import link_for_others
from tables.common.previews import Preview
from tables.engine.errors import RefusalError


def door(request: HttpRequest, club: Club, own: Member | None) -> HttpResponse:
    """What the leaders will see, and Join. It names no member."""
    player = request.user if isinstance(request.user, Player) else None
    is_guest = player is None or player.is_guest
    name = player and (typed_name(player) if is_guest else player.username)
    form = MemberNameForm(
        request.POST if request.method == "POST" else None,
        initial={"name": own.name if own else name},
    )
    form.fields["name"].label = f"Your name in the {club.kind}"
    closed = ""
    try:
        services.check_open(club, own, is_guest=False)
        if player:
            services.check_teacher_allows(player, club)
        if form.is_valid():
            services.check_open(club, own, is_guest=is_guest)
            services.join(club.pk, player_or_guest(request), form.cleaned_data["name"])
            return redirect(club)
    except RefusalError as refusal:
        closed = str(refusal)
    about = f"Join this blackjack {club.kind}. It is free, with play money only."
    context = {
        "club": club,
        "own": own,
        "form": form,
        "closed": closed,
        "is_guest": is_guest,
        "preview": Preview(club.name, about, club.get_absolute_url()),
    }
    return render(request, "clubs/members/door.html", context)


@for_members
def members_page(request: HttpRequest, reader: Member) -> HttpResponse:
    """Who is in the club. Leaders also see who waits, who is invited and who was removed."""
    rows = reader.club.members.select_related("player")
    shown = rows.exclude(status=MemberStatus.LEFT) if reader.is_leader else rows.belonging()
    everyone = by_name(shown)
    groups = {
        status.value: [member for member in everyone if member.status == status]
        for status in MemberStatus
    }
    return show(request, reader, "members/members.html", groups=groups, limits=limits)


@login_required
def leave_page(request: HttpRequest, code: str) -> HttpResponse:
    """Ask, and then leave. It also withdraws a request, and declines an invitation."""
    club, own = look_up(request, code)
    if not (own and (own.belongs or own.is_pending)):
        return redirect("clubs")
    if request.method != "POST":
        text = (
            f"Its {club.leader_word}s stop seeing your progress. Your results in its events and "
            "homework stay with it. You can join again by its link."
        )
        asked = Confirmation(f"Leave {club.name}?", text, "Leave", club.get_absolute_url())
        return show(request, own, "confirm.html", asked=asked)
    with telling_refusal(request):
        services.leave(own)
        messages.success(request, f"You are not in {club.name} now.")
        return redirect("clubs")
    return redirect(club)


@require_POST
@for_leaders
def let_in(request: HttpRequest, reader: Member) -> HttpResponse:
    """Let in the people whom the page named. Any who have asked since then still wait."""
    ids = numbers_in(request.POST, "member")
    with telling_refusal(request):
        if members := services.let_in(reader, ids[: limits.MOST_MEMBERS]):
            who = f"{members[0].name} is" if len(members) == 1 else f"{len(members)} people are"
            messages.success(request, f"{who} in the {reader.club.kind}.")
    return redirect("club_members", reader.club.code)


def find_member(reader: Member, member_id: int) -> Member:
    """Someone on the leaders' list. Those who left are on none."""
    listed = reader.club.members.exclude(status=MemberStatus.LEFT).select_related("player")
    return get_object_or_404(listed, pk=member_id)


@for_leaders
def rename_page(request: HttpRequest, reader: Member, member_id: int) -> HttpResponse:
    """Change what someone is called in the club."""
    member = find_member(reader, member_id)
    sent = request.POST if request.method == "POST" else None
    form = MemberNameForm(sent, initial={"name": member.name})
    if form.is_valid():
        try:
            services.rename(reader, member.pk, form.cleaned_data["name"])
        except RefusalError as refusal:
            form.add_error("name", str(refusal))
        else:
            return redirect(member)
    text = f"Only the {reader.club.kind} sees this name. Their username stays."
    asked = Confirmation(f"Rename {member.name}", text, "Rename", member.get_absolute_url(), False)
    return show(request, reader, "confirm.html", asked=asked, form=form)


@for_leaders
def hand_back_page(request: HttpRequest, reader: Member, member_id: int) -> HttpResponse:
    """The link by which a guest takes their place on another device."""
    member = find_member(reader, member_id)
    if not guests.can_be_handed_back(member):
        messages.info(request, "Only a guest's place is handed back. An account just logs in.")
        return redirect(member)
    address = reverse("club_claim", args=[member.pk, guests.hand_back_token(member)])
    link, days = link_for_others(request, address), guests.LINK_LASTS.days
    return show(request, reader, "members/hand_back.html", member=member, link=link, days=days)


def claim_page(request: HttpRequest, member_id: int, token: str) -> HttpResponse:
    """Ask, and then give a guest's place to the reader, who becomes a guest if need be."""
    found = Member.objects.filter(pk=member_id).select_related("club", "player").first()
    if found and found.belongs and found.player == request.user:
        return redirect(found.club)
    try:
        place = guests.check_token(found, token)
        if request.method == "POST":
            guests.claim(place, token, player_or_guest(request))
            return redirect(place.club)
    except RefusalError as refusal:
        raise PermissionDenied(str(refusal)) from None
    text = f"A leader of {place.club.name} is handing you this place, with its results and points."
    if isinstance(request.user, Player) and not request.user.is_guest:
        text += (
            f" It will belong to the account {request.user}. If that is not yours, log out first."
        )
    asked = Confirmation(f"Go on as {place.name}?", text, "Go on here", "/", is_dangerous=False)
    return render(request, "clubs/confirm.html", {"asked": asked})


class MemberStep(NamedTuple):
    """Something that a leader does to a member. Its words are filled in with both and the club."""

    run: Callable[[Member, int], None]
    title: str
    text: str
    button: str
    done: str
    is_dangerous: bool = True


STEPS = {
    "remove": MemberStep(
        services.remove,
        "Remove {member.name}?",
        "They stop seeing the {club.kind} at once, and its link will not let them back in. "
        "Their work is kept, and you can let them in again.",
        "Remove",
        "{member.name} is not in the {club.kind}.",
    ),
    "promote": MemberStep(
        services.promote,
        "Make {member.name} a co-{club.leader_word}?",
        "They will see everyone's progress and the homework's hands, and can do all that you can, "
        "except remove a {club.leader_word} who came before them.",
        "Make co-{club.leader_word}",
        "{member.name} is now a co-{club.leader_word}.",
        is_dangerous=False,
    ),
    "demote": MemberStep(
        services.demote,
        "Make {member.name} a {club.member_word}?",
        "They stay in the {club.kind}, and no longer lead it.",
        "Make {club.member_word}",
        "{member.name} is now a {club.member_word}.",
    ),
}


@for_leaders
def step_page(request: HttpRequest, reader: Member, member_id: int, name: str) -> HttpResponse:
    """Ask, and then take a step."""
    member, step = find_member(reader, member_id), STEPS[name]
    words = (step.title, step.text, step.button, step.done)
    title, text, button, done = (each.format(member=member, club=reader.club) for each in words)
    if request.method != "POST":
        asked = Confirmation(title, text, button, member.get_absolute_url(), step.is_dangerous)
        return show(request, reader, "confirm.html", asked=asked)
    with telling_refusal(request):
        step.run(reader, member.pk)
        messages.success(request, done)
    return redirect(reverse("club_members", args=[reader.club.code]))
