"""Making a whole class's accounts from a pasted list, and printing their first passwords."""

import csv
import re
import secrets
from dataclasses import astuple, dataclass
from datetime import timedelta

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, LogEntry
from django.core import signing
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac

from tables.accounts import services as accounts
from tables.accounts.models import Player
from tables.accounts.visitors import player_of
from tables.common.admin.base import may
from tables.common.admin.steps import StepsAdmin
from tables.common.case_folding import name_key, tidy_name
from tables.common.links import link_for_others
from tables.engine.errors import Cause, RefusalError

MOST_PUPILS = 100
# Easy to read from paper and to type on a phone, and with no vowel to spell a rude word.
# Twelve of them hold 48 bits.
_LETTERS = "bcdfghkmnprstwxz"
_LIST_MARK = re.compile(r"\A([0-9]{1,3}[.)]|[-–•*])\s+")
_SEPARATORS = str.maketrans(";\t，", ",,,")
_HEADING = re.compile(r"((first|last|full|user|student|pupil) ?)?names?|students?|pupils?")
_LONGEST_LINE = 1000
SHEET_LASTS = timedelta(hours=1)
# Signatures outlast an upgrade, so this stays the same wherever the code moves.
_SALT = "tables.services.classes"


@dataclass(frozen=True)
class Roll:
    """A new class. Its passwords follow from the seed and the secret key, so none is stored."""

    seed: str
    player_ids: list[int]

    def password(self, place: int) -> str:
        """The first password of the pupil at a place in the roll, such as kmtd-rwpb-xhsn."""
        digest = salted_hmac(_SALT, f"{self.seed}:{place}", algorithm="sha256").digest()
        letters = "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest)
        return "-".join(letters[at : at + 4] for at in range(0, 12, 4))

    def slips(self) -> list[tuple[Player, str]]:
        """Each pupil with their first password, unless it may have been changed since."""
        found = Player.objects.in_bulk(self.player_ids)
        return [
            (found[pk], "" if found[pk].login_epoch else self.password(place))
            for place, pk in enumerate(self.player_ids)
            if pk in found
        ]


def create_class(names: list[str], *, time_zone: str) -> Roll:
    """Make every account, each private, or none. All the hashing comes before the transaction."""
    roll = Roll(secrets.token_urlsafe(16), [])
    pupils = [Player(username=name, time_zone=time_zone, is_private=True) for name in names]
    for place, pupil in enumerate(pupils):
        pupil.set_password(roll.password(place))
    with transaction.atomic():
        for pupil in pupils:
            try:
                accounts.store(pupil)
            except RefusalError:
                raise RefusalError(
                    f"Somebody has just taken the name {pupil}, so no account was made.",
                    Cause.NAME_TAKEN,
                ) from None
    return Roll(roll.seed, [pupil.pk for pupil in pupils])


class ClassForm(forms.Form):
    """Names, one a line. Every bad line is named, by its number in the box."""

    names = forms.CharField(
        strip=False,
        max_length=200 * MOST_PUPILS,
        widget=forms.Textarea(attrs={"rows": 14, "spellcheck": "false", "autofocus": True}),
        help_text=f"One name a line, at most {MOST_PUPILS}. You can paste a spreadsheet's column.",
    )

    def __init__(self, *args: object, **kwargs: object) -> None:
        """Leave the length to the server. A browser would cut the list without a word."""
        super().__init__(*args, **kwargs)  # type: ignore[arg-type]
        del self.fields["names"].widget.attrs["maxlength"]

    def clean_names(self) -> list[str]:
        """The names, tidied and in order."""
        lines = enumerate(self.cleaned_data["names"].splitlines(), start=1)
        rows = [(number, cells) for number, line in lines if (cells := _cells(line))]
        if not 0 < len(rows) <= MOST_PUPILS:
            raise ValidationError(f"Give 1 to {MOST_PUPILS} names. That is {len(rows)}.")
        first_seen: dict[str, int] = {}
        faults = []
        for number, cells in rows:
            earlier = first_seen.setdefault(name_key(cells[0]), number)
            if fault := _fault(cells, None if earlier == number else earlier):
                faults.append(f"Line {number}, “{', '.join(cells)[:60]}”: {fault}")
        if faults:
            raise ValidationError(faults)
        return [cells[0] for _, cells in rows]


def _cells(line: str) -> list[str]:
    """A line's filled cells, without a list's number or bullet."""
    text = line[:_LONGEST_LINE].lstrip("\ufeff ")
    cells = next(csv.reader([_LIST_MARK.sub("", text).translate(_SEPARATORS)]), [])
    return [name for cell in cells if (name := tidy_name(cell))]


def _fault(cells: list[str], earlier: int | None) -> str:
    """Why a line can't be an account, or nothing. `earlier` is a line with the same name."""
    if len(cells) > 1:
        return "This has more than one column. Keep only the name, with no comma or tab in it."
    if _HEADING.fullmatch(name_key(cells[0])):
        return "This looks like a column's heading. Remove it."
    if earlier:
        return f"Line {earlier} has the same name. Add an initial to one of them."
    try:
        accounts.check_name(cells[0])
    except RefusalError as refusal:
        return str(refusal)
    return ""


def add_class(pages: StepsAdmin[Player], request: HttpRequest) -> HttpResponse:
    """Ask for the names, make the accounts, and go on to their sheet."""
    if not may(request, "add", Player):
        raise PermissionDenied
    form = ClassForm(request.POST if request.method == "POST" else None)
    teacher = player_of(request)
    if form.is_valid():
        try:
            roll = create_class(form.cleaned_data["names"], time_zone=teacher.time_zone)
        except RefusalError as refusal:
            form.add_error("names", str(refusal))
        else:
            pupils = Player.objects.filter(pk__in=roll.player_ids)
            LogEntry.objects.log_actions(teacher.pk, pupils, ADDITION, "Created with a class.")
            return _go_to_sheet(request, roll)
    return pages.ask(
        request,
        title="Create a class",
        explanation="Each name gets a private account, and a first password on a sheet to print "
        "and cut up. If any line is refused, no account is made. It takes about a second for "
        "three names.",
        form=form,
        back=pages.list_or_front_page(request),
    )


def _go_to_sheet(request: HttpRequest, roll: Roll) -> HttpResponse:
    """Hand the roll to the browser in a cookie. In an address, its seed could reach a log."""
    sheet, number = reverse("admin:tables_player_sheet"), roll.player_ids[0]
    response = redirect(f"{sheet}?class={number}")
    response.set_cookie(
        f"class_{number}",
        signing.dumps(astuple(roll), salt=_salt(request), compress=True),
        max_age=SHEET_LASTS,
        path=sheet,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def password_sheet(request: HttpRequest) -> HttpResponse:
    """A slip for each pupil. Only whoever made the class can open it, and only for an hour."""
    if not may(request, "add", Player):
        raise PermissionDenied
    token = request.COOKIES.get(f"class_{request.GET.get('class')}", "")
    try:
        roll = Roll(*signing.loads(token, salt=_salt(request), max_age=SHEET_LASTS))
    except signing.BadSignature:
        messages.error(
            request,
            "A sheet opens for an hour, and only in the browser that made its class. "
            "To replace a lost password, use Set password on the player's page.",
        )
        return redirect("admin:index")
    context = {
        "title": "First passwords",
        "slips": roll.slips(),
        "address": link_for_others(request, reverse("login")),
    }
    return render(
        request, "accounts/admin/password_sheet.html", admin.site.each_context(request) | context
    )


def _salt(request: HttpRequest) -> str:
    """What ties a sheet to one administrator."""
    return f"tables.admin.classes:{request.user.pk}"
