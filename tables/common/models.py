"""What no one feature owns: rows with rules, hourly limits, forms sent, old admin history."""

import json
from functools import lru_cache

from django.db import models
from django.utils import timezone

from tables.engine.rules import Rules


@lru_cache(maxsize=1024)
def read_rules(text: str) -> Rules:
    """The rules in a stored text."""
    return Rules.from_json(json.loads(text))


@lru_cache(maxsize=1024)
def _write(rules: Rules) -> str:
    """The stored text of some rules."""
    return json.dumps(rules.to_json(), separators=(",", ":"))


class HasRules(models.Model):
    """A row with its own whole copy of the rules, so later changes to a rule set can't reach it."""

    rules_key = models.CharField("rules", max_length=10)
    rules_json = models.TextField(editable=False)
    computers_text = models.CharField(
        max_length=7, blank=True, editable=False, help_text="A digit for each computer's seat."
    )

    class Meta:
        abstract = True

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return read_rules(self.rules_json)

    @rules.setter
    def rules(self, rules: Rules) -> None:
        """Put other rules in force."""
        self.rules_key = rules.key
        self.rules_json = _write(rules)

    @property
    def computers(self) -> tuple[int, ...]:
        """The seats that computer players have, from the left."""
        return tuple(map(int, self.computers_text))

    @computers.setter
    def computers(self, seats: tuple[int, ...]) -> None:
        """Store the computer players' seats."""
        self.computers_text = "".join(map(str, sorted(seats)))


class Allowance(models.Model):
    """How often someone has done a limited thing in their current hour.

    A row also tells other processes, until it ends, that a player has been given a place.
    """

    key = models.CharField(max_length=64, primary_key=True, help_text="A digest of who and what.")
    used = models.PositiveIntegerField(default=0)
    renews_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        """The count and its end."""
        return f"{self.used} until {self.renews_at}"


class Submission(models.Model):
    """One form as it was sent and, once its view has finished, the redirect that it got."""

    key = models.CharField(max_length=64, primary_key=True, help_text="A digest of what was sent.")
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    is_finished = models.BooleanField(default=False)
    answer = models.TextField(blank=True, help_text="Encrypted. Empty if the view failed part-way.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        """When it came."""
        return f"Form sent at {self.sent_at}"


class FormerStaffAction(models.Model):
    """What a deleted administrator did to one row. The fields are named as in `LogEntry`."""

    author = models.CharField(max_length=150, help_text="The name that they had.")
    action_time = models.DateTimeField()
    content_type = models.ForeignKey("contenttypes.ContentType", models.SET_NULL, null=True)
    object_id = models.TextField()
    change_message = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        """Who did what."""
        return f"{self.author}: {self.change_message}"
