"""The forms of tournaments: their settings, a typed code, and a guest's name."""

import re
import unicodedata
from dataclasses import replace
from datetime import datetime
from typing import Any
from urllib.parse import unquote

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator

from tables.accounts.forms import NameField
from tables.accounts.models import SiteSettings
from tables.accounts.names import LONGEST, validate_name
from tables.common.due_times import TIME_PICKER, check_is_coming, end_of_day, zone_help
from tables.common.fields import AmountField
from tables.engine.errors import Cause, RefusalError
from tables.engine.money import Currency
from tables.engine.rules import Rules
from tables.tournaments import limits
from tables.tournaments.models import CODE_LENGTH, Kind, Tournament
from tables.tournaments.services.daily import self_paced
from tables.tournaments.services.play_again import SETTINGS

CODE_WIDGET = forms.TextInput(
    {"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}
)
_CLOCK_HELP = f"{limits.SHORTEST_CLOCK} to {limits.LONGEST_CLOCK} seconds."


def _chips(label: str, initial: int) -> AmountField:
    """A number of chips."""
    within = [MinValueValidator(1), MaxValueValidator(limits.MOST_CHIPS)]
    return AmountField(label=label, initial=initial, validators=within)


def _clock(label: str, initial: int, **options: Any) -> forms.IntegerField:
    """A number of seconds."""
    return forms.IntegerField(
        label=label,
        initial=initial,
        min_value=limits.SHORTEST_CLOCK,
        max_value=limits.LONGEST_CLOCK,
        **{"help_text": _CLOCK_HELP, **options},
    )


def offer_bots(form: forms.Form, help_text: str) -> None:
    """Give a form the box that admits bots, unless the operator has turned them off."""
    if SiteSettings.current().bots_allowed:
        form.fields["admits_bots"] = forms.BooleanField(
            label="Admit bots", required=False, help_text=help_text
        )


def _validate_typed_name(name: str) -> None:
    """Refuse what no account could be called, except that a team may be Sam & Jo or Sam + Jo."""
    validate_name(re.sub("[&+]", "-", name))


class TournamentForm(forms.Form):
    """What every organiser chooses, besides the rules."""

    name = forms.CharField(label="Name", max_length=60)
    hands = forms.IntegerField(
        label="Hands",
        initial=15,
        min_value=1,
        max_value=limits.MOST_HANDS,
        help_text=f"Up to {limits.MOST_HANDS}.",
    )
    needs_account = forms.BooleanField(
        label="Require accounts", required=False, help_text="Otherwise a guest just types a name."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Ask about bots last."""
        super().__init__(*args, **kwargs)
        offer_bots(self, "Players may enter programs of their own, which are marked as bots.")

    def clean_name(self) -> str:
        """The name on one line."""
        return " ".join(self.cleaned_data["name"].split())

    def tournament(self, rules: Rules) -> Tournament:
        """The unsaved tournament of a valid form, or `RefusalError` if the rules don't suit one."""
        if rules.decks > limits.MOST_DECKS:
            raise RefusalError(
                f"A tournament is dealt from at most {limits.MOST_DECKS} decks, not {rules.decks}.",
                Cause.BAD_RULES,
            )
        return self._build(rules, **self.cleaned_data)

    def _build(self, rules: Rules, **settings: Any) -> Tournament:
        """The tournament with these settings."""
        raise NotImplementedError

    @staticmethod
    def settings_of(tournament: Tournament) -> dict[str, Any]:
        """What the fields hold for another tournament like this one."""
        return {name: getattr(tournament, name) for name in SETTINGS} | {
            "result_seconds": tournament.result_seconds or None,
            "smallest_bet": tournament.rules.min_bet,
            "largest_bet": tournament.rules.max_bet,
        }


class LiveForm(TournamentForm):
    """The settings of a live tournament."""

    stack = _chips("Stack", 1000)
    smallest_bet = _chips("Smallest bet", 10)
    largest_bet = _chips("Largest bet", 500)
    bet_seconds = _clock("Bet clock", 20)
    decision_seconds = _clock("Play clock", 30)
    result_seconds = _clock(
        "Result clock", 15, required=False, help_text="Seconds, or blank to wait for you."
    )
    allows_rebuys = forms.BooleanField(
        label="Allow rebuys",
        required=False,
        help_text="A player who is out can take a new stack, which is subtracted for their place.",
    )

    def clean(self) -> None:
        """Check that the stack and the limits make sense together."""
        smallest = self.cleaned_data.get("smallest_bet", 0)
        for name, label in (("largest_bet", "largest bet"), ("stack", "stack")):
            if self.cleaned_data.get(name, smallest) < smallest:
                self.add_error(name, f"The {label} can't be below the smallest bet, {smallest}.")

    def _build(self, rules: Rules, **settings: Any) -> Tournament:
        """A live tournament, whose rules keep their name and take its chips and limits."""
        smallest, largest = settings.pop("smallest_bet"), settings.pop("largest_bet")
        settings["result_seconds"] = settings["result_seconds"] or 0
        tournament = Tournament(kind=Kind.LIVE, **settings)
        tournament.rules = replace(
            rules, currency=Currency.CHIPS, min_bet=smallest, max_bet=largest, bet_step=1
        )
        return tournament


class ClubLiveForm(LiveForm):
    """The settings of a club's live tournament, which is for all its members, guests too."""

    needs_account = None  # type: ignore[assignment]


class HomeworkForm(TournamentForm):
    """The settings of a self-paced tournament."""

    needs_account = forms.BooleanField(
        label="Require accounts",
        required=False,
        initial=True,
        help_text="As a guest, a pupil could lose the attempt with their browser, "
        "or look at the hands under another name first.",
    )
    closes = forms.DateTimeField(
        label="Closing time", initial=lambda: end_of_day(7), widget=TIME_PICKER
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Say which zone the closing time is in."""
        super().__init__(*args, **kwargs)
        self.fields["closes"].help_text = zone_help()

    def clean_closes(self) -> datetime:
        """A time in the future, within the limit."""
        closes: datetime = self.cleaned_data["closes"]
        check_is_coming(closes, limits.LONGEST_HOMEWORK_DAYS)
        return closes

    def _build(self, rules: Rules, **settings: Any) -> Tournament:
        """A self-paced tournament."""
        return self_paced(rules, kind=Kind.HOMEWORK, **settings)


def typed_code(text: str, section: str) -> str:
    """The letters and digits of a typed code, or of the code in a link to a section of the site."""
    typed = unicodedata.normalize("NFKC", text).lower()
    in_link = re.search(rf"{section}/(?:\?code=)?([^/?#&]*)", unquote(typed))
    return re.sub(r"[\W_]", "", in_link[1] if in_link else typed)


class CodeForm(forms.Form):
    """A tournament's code as people type it, or its whole link."""

    code = forms.CharField(label="Code", max_length=2000, widget=CODE_WIDGET)

    def clean_code(self) -> Tournament:
        """The tournament that it names."""
        code = typed_code(self.cleaned_data["code"], "tournaments")
        if len(code) != CODE_LENGTH:
            raise ValidationError(
                f"A code has {CODE_LENGTH} letters and digits, such as BCD 234. "
                "A club's is longer, and is typed under Clubs."
            )
        if found := Tournament.objects.filter(code=code).first():
            return found
        raise ValidationError(f"No tournament has the code {code.upper()}. Check it and try again.")


class JoinForm(forms.Form):
    """The name that a guest wants shown."""

    name = NameField(
        label="Your name",
        required=False,
        max_length=LONGEST,
        validators=[_validate_typed_name],
        help_text="Everyone here sees it, and it stays in the results.",
    )
