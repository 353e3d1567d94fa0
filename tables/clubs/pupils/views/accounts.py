"""The accounts that a class manages, and the steps that its teachers take with some of them."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from tables.accounts.models import Player
from tables.clubs.access import Confirmation, View, for_leaders, show, telling_refusal
from tables.clubs.models.clubs import Member
from tables.clubs.pupils import limits, managing, slips
from tables.clubs.pupils.forms import MovePupilsForm
from tables.clubs.pupils.views.slips import go_to_sheet
from tables.common.forms import numbers_in


class ChosenPupils(list[Member]):
    """The pupils that a step is for."""

    @property
    def ids(self) -> list[int]:
        """Their rows' ids."""
        return [member.pk for member in self]

    def have_bots(self) -> bool:
        """Whether any of them has a bot."""
        return Player.objects.filter(owner__in=[member.player_id for member in self]).exists()

    def __str__(self) -> str:
        """The one name, or how many they are."""
        return self[0].name if len(self) == 1 else f"{len(self)} pupils"

    @property
    def accounts(self) -> str:
        """Their accounts, in a sentence."""
        return f"the account of {self}" if len(self) == 1 else f"the accounts of {self}"


@for_leaders
def accounts_page(request: HttpRequest, reader: Member) -> HttpResponse:
    """Every managed account, with a tick for each."""
    return show(
        request,
        reader,
        "pupils/accounts.html",
        pupils=managing.managed_pupils(reader.club),
        sheets=slips.recent_sheets(reader),
        may_move=managing.other_classes(reader).exists(),
    )


def for_chosen(view: Callable[[HttpRequest, Member, ChosenPupils], HttpResponse]) -> View:
    """Guard a step, which is given the managed pupils that the address or the form names."""

    @wraps(view)
    def guarded(request: HttpRequest, reader: Member) -> HttpResponse:
        """Find the pupils, and turn a refusal into a message on the list."""
        sent = request.POST if request.method == "POST" else request.GET
        ids = numbers_in(sent, "member")[: limits.MOST_MANAGED]
        if chosen := ChosenPupils(managing.managed_pupils(reader.club, ids)):
            with telling_refusal(request):
                return view(request, reader, chosen)
        else:
            messages.error(request, managing.NONE_MANAGED if ids else "Tick some pupils first.")
        return redirect(_list_of(reader))

    return for_leaders(guarded)


@for_chosen
def reprint_page(request: HttpRequest, reader: Member, chosen: ChosenPupils) -> HttpResponse:
    """Ask, and then make new slips."""
    if request.method == "POST":
        return go_to_sheet(reader, managing.reprint(reader, chosen.ids))
    what = "new slips" if chosen[1:] else "a new slip"
    text = (
        "A new slip has a new password and QR code. The old ones stop working, and so does a "
        "password that the pupil chose. They are logged out everywhere, and keep all their work."
    )
    text += " The tokens of their bots are revoked." * chosen.have_bots()
    asked = Confirmation(
        f"Make {what} for {chosen}?", text, f"Make {what}", _list_of(reader), False
    )
    return show(request, reader, "pupils/confirm.html", asked=asked, chosen=chosen)


@for_chosen
def release_page(request: HttpRequest, reader: Member, chosen: ChosenPupils) -> HttpResponse:
    """Ask, and then release the accounts."""
    if request.method == "POST":
        done = ChosenPupils(managing.release(reader, chosen.ids))
        messages.success(request, f"You have released {done.accounts}.")
        return redirect(_list_of(reader))
    text = (
        "A released account is the pupil's own, with chat, public tables and side bets. They keep "
        "their place in the class and their password, but the QR code stops working. You can't "
        "undo this or make them another slip, so see first that they know their password."
    )
    asked = Confirmation(f"Release {chosen.accounts}?", text, "Release", _list_of(reader))
    return show(request, reader, "pupils/confirm.html", asked=asked, chosen=chosen)


@for_chosen
def delete_page(request: HttpRequest, reader: Member, chosen: ChosenPupils) -> HttpResponse:
    """Ask, and then delete the accounts."""
    if request.method == "POST":
        done = ChosenPupils(managing.delete(reader, chosen.ids))
        messages.success(request, f"You have deleted {done.accounts}.")
        return redirect(_list_of(reader))
    text = (
        "Their login, names and statistics are erased, and this can't be undone. Hands that they "
        "played in homework and tournaments stay, under “Deleted player”. To mend a name, rename "
        "the pupil instead."
    )
    text += " Their bots are deleted too." * chosen.have_bots()
    asked = Confirmation(f"Delete {chosen.accounts}?", text, "Delete", _list_of(reader))
    return show(request, reader, "pupils/confirm.html", asked=asked, chosen=chosen)


@for_chosen
def move_page(request: HttpRequest, reader: Member, chosen: ChosenPupils) -> HttpResponse:
    """Ask for the class, and then move the pupils to it."""
    if not managing.other_classes(reader).exists():
        messages.error(request, "You teach no other open class. Make one first, under Clubs.")
        return redirect(_list_of(reader))
    form = MovePupilsForm(reader, request.POST if request.method == "POST" else None)
    if form.is_valid():
        target = form.cleaned_data["to"]
        done = ChosenPupils(managing.move(reader, chosen.ids, target.pk))
        messages.success(request, f"You have moved {done} to {target.name}.")
        return redirect(_list_of(reader))
    text = (
        "They leave this class and its progress grid, and the other one manages their accounts. "
        "Their slips still work, and their marks here come back if you move them back."
    )
    asked = Confirmation(f"Move {chosen}?", text, "Move", _list_of(reader), False)
    return show(request, reader, "pupils/confirm.html", asked=asked, chosen=chosen, form=form)


def _list_of(reader: Member) -> str:
    """The address of a class's accounts."""
    return reverse("club_pupils", args=[reader.club.code])
