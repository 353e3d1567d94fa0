"""The filters of the statistics, the history and the leaderboard."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone

from tables.coach.cells import CELLS, INSURANCE
from tables.engine.inputs import Move
from tables.engine.money import Currency
from tables.engine.rules import NAMED_RULES, rules_name
from tables.engine.variations import rules_key
from tables.history.models.plays import Mark
from tables.history.models.summaries import ALL_TIME
from tables.history.queries.leaderboards import RankedBy
from tables.history.queries.selection import CURRENCY_OF_RULES, Selection, games_for

FIRST_DAY, LAST_DAY = date(2000, 1, 3), date(2999, 12, 31)
EVERY_WEEK = "all"
_SHARED = [money for money in Currency if len(Selection(currency=money).rules_keys) > 1]
RULES_CHOICES = [
    *((key, f"{rules_name(key)} ({money})") for key, money in CURRENCY_OF_RULES.items()),
    *((money.value, f"{games_for(money)} ({money})") for money in _SHARED),
]
OUTCOME_CHOICES = [
    ("win", "Won"),
    ("push", "Pushed"),
    ("loss", "Lost"),
    ("blackjack", "Player blackjack"),
    ("dealer_blackjack", "Dealer blackjack"),
    ("bust", "Bust"),
    ("surrender", "Surrendered"),
]
MOVE_CHOICES = [
    *((move.value, move.label) for move in Move),
    ("hinted", "Made with a hint"),
    ("clock", "Made by the clock"),
]
SIDE_BET_CHOICE = ("side_bet", "Side bet")


class DayField(forms.DateField):
    """A day that every time zone can hold."""

    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    input_formats = ["%Y-%m-%d"]
    default_error_messages = {"invalid": "That is not a date. Write it like 2026-03-31."}

    def validate(self, value: date | None) -> None:
        """Refuse the far past and future."""
        if value and not FIRST_DAY <= value <= LAST_DAY:
            raise ValidationError(f"Choose a day from {FIRST_DAY} to {LAST_DAY}.")


class GameChoice(forms.ChoiceField):
    """A choice among keys, in which a game may also go by its name."""

    def to_python(self, value: Any) -> str:
        """The key."""
        return rules_key(value or "")


class StatisticsFilter(forms.Form):
    """A rule set, or a currency that several share, and days in the reader's time zone."""

    rules = GameChoice(label="Rule set", choices=RULES_CHOICES, required=False)
    since = DayField(label="From", required=False)
    until = DayField(label="To", required=False)

    def clean(self) -> dict[str, Any]:
        """Refuse a period that runs backwards."""
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "The last day can't be before the first.")
        return self.cleaned_data

    def selection(self) -> Selection:
        """What a valid form selects. Both days are included."""
        chosen = self.cleaned_data
        rules, since, until = chosen["rules"], chosen["since"], chosen["until"]
        names = {chosen.get("outcome", ""), chosen.get("move", "")} - {""}
        return Selection(
            rules_key=rules if rules in CURRENCY_OF_RULES else "",
            currency=self._currency(rules),
            start=_midnight(since) if since else None,
            end=_midnight(until + timedelta(days=1)) if until else None,
            marks=sum(Mark[name.upper()] for name in names),
            cell=chosen.get("hand", ""),
            only_mistakes=bool(chosen.get("show")),
        )

    def _currency(self, rules: str) -> Currency | None:
        """The currency that was chosen, or else the one that the rule set is offered for."""
        return Currency(CURRENCY_OF_RULES.get(rules, rules)) if rules else None


class HistoryFilter(StatisticsFilter):
    """The same, for any currency, with an outcome, a move and a cell of the heat map."""

    rules = GameChoice(label="Rule set", choices=[("", "Any"), *RULES_CHOICES], required=False)
    outcome = forms.ChoiceField(choices=[("", "Any"), *OUTCOME_CHOICES], required=False)
    move = forms.ChoiceField(choices=[("", "Any"), *MOVE_CHOICES, SIDE_BET_CHOICE], required=False)
    show = forms.ChoiceField(
        choices=[("mistakes", "mistakes")],
        required=False,
        widget=forms.HiddenInput,
        error_messages={"invalid_choice": "A history shows every round, or only mistakes."},
    )
    hand = forms.ChoiceField(
        choices=[(cell.key, cell.key) for cell in CELLS if cell != INSURANCE],
        required=False,
        widget=forms.HiddenInput,
        error_messages={"invalid_choice": "There is no such starting hand."},
    )

    def hide_side_bets(self) -> None:
        """Leave side bets out of the list of moves, unless the address asks for them."""
        if self.data.get("move") != SIDE_BET_CHOICE[0]:
            self.fields["move"].widget.choices = [("", "Any"), *MOVE_CHOICES]

    def _currency(self, rules: str) -> Currency | None:
        """The currency, if one was chosen. A history may mix them."""
        return Currency(rules) if rules and rules not in CURRENCY_OF_RULES else None


class BoardFilter(forms.Form):
    """Which leaderboard: the rule set, any day of a week or `all`, and what it ranks by."""

    rules = GameChoice(
        choices=[(key, key) for key in NAMED_RULES],
        required=False,
        error_messages={"invalid_choice": f"There are boards only for {', '.join(NAMED_RULES)}."},
    )
    week = forms.CharField(required=False)
    by = forms.ChoiceField(
        choices=[(ranking, ranking) for ranking in RankedBy],
        required=False,
        error_messages={"invalid_choice": "A board ranks by rating, by bets or by accuracy."},
    )

    def clean_week(self) -> date | None:
        """The week's Monday, `ALL_TIME`, or None if it was left open."""
        text = self.cleaned_data["week"]
        if text == EVERY_WEEK:
            return ALL_TIME
        day: date | None = DayField(required=False).clean(text)
        return day - timedelta(days=day.weekday()) if day else None


def _midnight(day: date) -> datetime:
    """The start of a day in the reader's time zone."""
    return datetime.combine(day, time.min, timezone.get_current_timezone())
