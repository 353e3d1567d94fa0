"""The list of a player's clubs, making one, and a club's front page and settings."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from tables.accounts.visitors import player_of
from tables.clubs import limits, roll, services
from tables.clubs.access import Confirmation, for_leaders, look_up, show, telling_refusal
from tables.clubs.changes import leading
from tables.clubs.events.queries import events_panel
from tables.clubs.forms import ClubCodeForm, ClubSettingsForm, NewClubForm
from tables.clubs.members.views import door
from tables.clubs.models.clubs import Club, ClubKind, Member, MemberStatus
from tables.clubs.pupils.forms import AccountsFateForm
from tables.clubs.pupils.managing import give_up_accounts
from tables.clubs.queries import clubs_of
from tables.clubs.work.queries import work_panel
from tables.common.links import link_for_others
from tables.engine.errors import RefusalError


def index(request: HttpRequest) -> HttpResponse:
    """The reader's clubs, and the ways to join or make one."""
    form = ClubCodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid():
        return redirect(form.cleaned_data["code"])
    context = {"form": form, "listed": clubs_of(request.user.pk), "limits": limits}
    return render(request, "clubs/index.html", context)


@login_required
def new_club(request: HttpRequest) -> HttpResponse:
    """Name a club or a class, and open it."""
    player = player_of(request)
    club = Club(kind=ClubKind.CLASS if request.GET.get("kind") == "class" else ClubKind.CLUB)
    form = NewClubForm(request.POST if request.method == "POST" else None)
    form.fields["leader_name"].widget.attrs["placeholder"] = player.username
    if form.is_valid():
        club.name = form.cleaned_data["name"]
        club.needs_approval = form.cleaned_data["needs_approval"]
        try:
            services.create(club, player, form.cleaned_data["leader_name"])
        except RefusalError as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(club)
    return render(request, "clubs/new.html", {"form": form, "club": club})


def club_page(request: HttpRequest, code: str) -> HttpResponse:
    """The club for its members, and the way in for anyone else."""
    club, reader = look_up(request, code)
    if not (reader and reader.belongs):
        return door(request, club, reader)
    if code != club.code or request.method == "POST":
        return redirect(club)
    link = link_for_others(request, club.get_absolute_url())
    others = club.members.filter(status__in=[MemberStatus.MEMBER, MemberStatus.WAITING])
    statuses = list(others.values_list("status", flat=True)) if reader.is_leader else []
    return show(
        request,
        reader,
        "club.html",
        work=work_panel(reader),
        events=events_panel(reader),
        learners=statuses.count(MemberStatus.MEMBER),
        waiting=statuses.count(MemberStatus.WAITING),
        has_leader=reader.is_leader or bool(roll.leaders(club.pk)),
        link=link,
        address=urlsplit(link).netloc + reverse("clubs").rstrip("/"),
    )


@for_leaders
def settings_page(request: HttpRequest, reader: Member) -> HttpResponse:
    """The club's name and switches, and the ways to change its link or put it away."""
    sent = request.POST if request.method == "POST" else None
    form = ClubSettingsForm(sent, instance=Club.objects.get(pk=reader.club_id))
    if not form.is_valid():
        return show(request, reader, "settings.html", form=form)
    with telling_refusal(request), leading(reader, even_if_archived=True):
        form.save_edits()
        roll.tell(reader.club_id)
        messages.success(request, "The settings are saved.")
    return redirect(request.path)


@for_leaders
def link_page(request: HttpRequest, reader: Member) -> HttpResponse:
    """Ask, and then change the link."""
    club = reader.club
    if request.method != "POST":
        text = (
            "The present link, code and QR code will let nobody else in. Everyone who is in the "
            f"{club.kind} stays, and their bookmarks still work."
        )
        asked = Confirmation("Change the link?", text, "Change the link", _settings_of(club))
        return show(request, reader, "confirm.html", asked=asked)
    with telling_refusal(request):
        assert request.resolver_match
        club = services.change_link(reader, request.resolver_match.kwargs["code"])
        messages.success(request, f"The new code is {club.spoken_code}.")
    return redirect(club)


@for_leaders
def archive_page(request: HttpRequest, reader: Member, is_archived: bool) -> HttpResponse:
    """Ask, and then archive the club or reopen it."""
    club = reader.club
    if request.method == "POST":
        with telling_refusal(request):
            services.set_archived(reader, is_archived=is_archived)
        return redirect(club)
    if is_archived:
        text = (
            "Its live events end, its work leaves everyone's lobby, and nobody can join. "
            "All its results can still be read, and you can reopen it."
        )
    else:
        text = "People can join again, and you can set work and hold events."
    button = "Archive" if is_archived else "Reopen"
    asked = Confirmation(f"{button} {club.name}?", text, button, _settings_of(club), is_archived)
    return show(request, reader, "confirm.html", asked=asked)


@for_leaders
def delete_page(request: HttpRequest, reader: Member) -> HttpResponse:
    """Ask, also what becomes of the accounts that it made, and then delete the club."""
    club = reader.club
    form = AccountsFateForm(club, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        text = (
            "Its members' names, work, marks, events and seasons are erased for everyone, and "
            "this can't be undone. To keep them, archive it instead."
        )
        asked = Confirmation(f"Delete {club.name}?", text, "Delete", _settings_of(club))
        return show(request, reader, "confirm.html", asked=asked, form=form)
    with telling_refusal(request):
        give_up_accounts(club.pk, deletes=form.deletes)
        services.delete(club.pk)
        messages.success(request, f"{club.name} is deleted.")
    return redirect("clubs")


def _settings_of(club: Club) -> str:
    """The address of a club's settings."""
    return reverse("club_settings", args=[club.code])
