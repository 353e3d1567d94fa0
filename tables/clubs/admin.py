"""Clubs in the admin, and what it does to players about classes. No member's club name is shown."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import ValidationError
from django.db.models import Count, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html

from tables.accounts.admin.player_steps import may_take_over, outranks
from tables.accounts.admin.players import PlayerAdmin
from tables.accounts.forms import NameField
from tables.accounts.models import Player
from tables.accounts.visitors import player_of
from tables.bots.admin import REVOKE
from tables.clubs import services
from tables.clubs.limits import MOST_MEMBERS
from tables.clubs.models.clubs import BELONGING, Club, ClubKind, Member
from tables.clubs.pupils import managing, placing
from tables.clubs.pupils.forms import AccountsFateForm
from tables.common.admin.base import HistoryAdmin, may
from tables.common.admin.steps import Step, StepsAdmin, note
from tables.engine.errors import Cause, RefusalError


class NewLeaderForm(forms.Form):
    """An account that can lead."""

    player = NameField(label="Username")

    def clean_player(self) -> Player:
        """The account of that name."""
        player = Player.objects.named(self.cleaned_data["player"]).first()
        if player is None:
            raise ValidationError("No account has that name.")
        if player.is_guest or player.is_bot or player.managed_by_id or not player.is_active:
            raise ValidationError(
                "A guest, a bot, a managed pupil or a suspended player can't lead."
            )
        return player


class ClassChoiceField(forms.ModelChoiceField[Club]):
    """A class, told from its namesakes by its teachers."""

    def label_from_instance(self, obj: Club) -> str:
        """Its name, and its teachers' usernames."""
        return f"{obj.name} ({_leaders_of(obj)})"


class PutInClassForm(forms.Form):
    """The class for some players, and whether it takes their accounts over."""

    club = ClassChoiceField(Club.objects.none(), label="Class")
    is_managed = forms.BooleanField(
        label="As managed accounts",
        required=False,
        help_text="They become private, with no chat, public tables or side bets unless the class "
        "allows them. Its teachers can give them new passwords, release them and delete them.",
    )

    def __init__(self, data: Any) -> None:
        """Offer the open classes, the newest first."""
        super().__init__(data)
        field = self.fields["club"]
        assert isinstance(field, ClassChoiceField)
        classes = Club.objects.filter(kind=ClubKind.CLASS, archived_at=None)
        field.queryset = _with_leaders(classes).order_by("-pk")


def _with_leaders(clubs: QuerySet[Club]) -> QuerySet[Club]:
    """Clubs with their `leader_rows`, which are read in one query."""
    leaders = Member.objects.leaders().select_related("player").order_by("leads_since")
    return clubs.prefetch_related(Prefetch("members", leaders, to_attr="leader_rows"))


def _leaders_of(club: Any) -> str:
    """The usernames of the leaders of a club that came through `_with_leaders`."""
    return ", ".join(member.player.username for member in club.leader_rows) or "nobody"


def _may_appoint(request: HttpRequest, club: Club) -> bool:
    """A teacher can get into pupils' accounts, so naming one takes the rights to do that."""
    takes_over = may(request, "change", Player) and request.user.has_perm("tables.view_play")
    return may(request, "change", Club) and (takes_over or not club.pupils.exists())


def _appoint(request: HttpRequest, club: Club, answer: Any) -> str:
    """Appoint a leader."""
    placing.appoint_leader(club.pk, answer["player"], administrator=player_of(request))
    note(request, answer["player"], f"They are appointed to lead club {club.pk}.")
    return note(request, club, f"A {club.leader_word} is appointed.")


def _delete(request: HttpRequest, club: Club, answer: Any) -> str:
    """Delete a club, and release or delete its accounts."""
    deletes = answer.get("accounts") == "delete"
    if deletes and not may(request, "delete", Player):
        raise RefusalError("You may not delete accounts. Release them.", Cause.NOT_ALLOWED)
    managing.give_up_accounts(club.pk, deletes=deletes)
    services.delete(club.pk)
    return note(request, club, f"The {club.kind} is deleted{', with its accounts' * deletes}.")


def _release(request: HttpRequest, player: Player, answer: Any) -> str:
    """Release a managed account."""
    if player.managed_by_id is None:
        return "No class manages the account."
    managing.release_accounts(player.managed_by_id, [player.pk])
    return note(request, player, "The account is released.")


APPOINT = Step[Club](
    "appoint",
    "Appoint a leader",
    "They will see its members' names and progress, and manage the accounts that it made.",
    permitted=_may_appoint,
    run=_appoint,
    applies=placing.lacks_leader,
    form=lambda _, data: NewLeaderForm(data),
)
DELETE = Step[Club](
    "delete",
    "Delete club",
    "This can't be undone. Its members' names, work, marks, events and seasons are erased.",
    permitted=lambda request, _: may(request, "delete", Club),
    run=_delete,
    form=AccountsFateForm,
    removes=True,
)
RELEASE = Step[Player](
    "release",
    "Release from class",
    "The account becomes the pupil's own. They keep their place in the class and their password, "
    "but their slip's QR code stops working.",
    permitted=lambda request, player: may(request, "change", Player) and outranks(request, player),
    run=_release,
    applies=lambda player: player.managed_by_id is not None,
)


@admin.register(Club)
class ClubAdmin(StepsAdmin[Club], HistoryAdmin[Club]):
    """Every club and class, the newest first."""

    list_display = ["name", "kind", "led_by", "people", "created_at", "archived_at"]
    list_filter = ["kind"]
    lookups = ("kind__exact",)
    search_fields = ["code__iexact", "name"]
    search_help_text = "A club's code, or a part of its name."
    also_opened_by = ("delete_club",)
    steps = (APPOINT, DELETE)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        """The clubs, with their leaders and their sizes."""
        size = Count("members", filter=Q(members__status__in=BELONGING))
        return _with_leaders(Club.objects.annotate(size=size))

    def get_fields(self, request: HttpRequest, obj: Club | None = None) -> list[Any]:
        """The link lets anyone in, so the right to see the list is not enough for it."""
        fields = ["kind", "led_by", "people", "managed_accounts", "created_at", "archived_at"]
        return ["link", *fields] if may(request, "change", Club) else fields

    def led_by(self, club: Club) -> str:
        """The leaders' usernames."""
        return _leaders_of(club)

    def people(self, club: Any) -> int:
        """How many are in it, with its leaders."""
        return int(club.size)

    def managed_accounts(self, club: Club) -> int:
        """How many accounts it manages."""
        return club.pupils.count()

    def link(self, club: Club) -> str:
        """The way in."""
        return format_html('<a href="{0}">{0}</a>', club.get_absolute_url())


admin.site.unregister(Player)


@admin.register(Player)
class PlayerInClassAdmin(PlayerAdmin):
    """The players' pages, with what they do about classes and tokens, which accounts can't know."""

    actions = [*PlayerAdmin.actions, "put_in_class"]
    steps = (RELEASE, REVOKE, *PlayerAdmin.steps)

    def has_placing_permission(self, request: HttpRequest) -> bool:
        """It changes both the players and the class."""
        return may(request, "change", Player) and may(request, "change", Club)

    @admin.action(description="Put the chosen players in a class", permissions=["placing"])
    def put_in_class(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        """Ask for the class, and then put each player in it."""
        form = PutInClassForm(request.POST if "club" in request.POST else None)
        chosen = list(players.order_by("username")[: MOST_MEMBERS + 1])
        if len(chosen) > MOST_MEMBERS:
            messages.error(request, f"Choose up to {MOST_MEMBERS} players.")
            return None
        if not form.is_valid():
            return self.ask(
                request,
                title="Put in a class",
                explanation=f"The class's teachers will see the progress of "
                f"{', '.join(map(str, chosen))}. Each is left a notice.",
                form=form,
                back=request.get_full_path(),
                carried=[
                    ("action", "put_in_class"),
                    *((ACTION_CHECKBOX_NAME, player.pk) for player in chosen),
                ],
            )
        if count := sum(_place(request, player, **form.cleaned_data) for player in chosen):
            who = "1 player is" if count == 1 else f"{count} players are"
            messages.success(request, f"{who} now in {form.cleaned_data['club'].name}.")
        return None


def _place(request: HttpRequest, player: Player, *, club: Club, is_managed: bool) -> bool:
    """Put one player in a class, or say why not. Whoever does it may be the class's teacher."""
    if not (outranks(request, player) and may_take_over(request, player)):
        messages.error(request, f"“{player}”: You may not put this account in a class.")
        return False
    try:
        by = player_of(request)
        if placing.put_in_class(club.pk, player, is_managed=is_managed, administrator=by):
            how = ", as a managed account" * is_managed
            note(request, player, f"The player is put in class {club.pk}{how}.")
    except RefusalError as refusal:
        messages.error(request, f"“{player}”: {refusal}")
        return False
    return True
