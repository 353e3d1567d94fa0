"""What tables and rounds both keep: their rules, and the seats of computer players."""

import json
from functools import lru_cache

from django.db import models

from tables.engine.rules import Rules


@lru_cache(maxsize=1024)
def _read(text: str) -> Rules:
    """The rules in a stored text."""
    return Rules.from_json(json.loads(text))


@lru_cache(maxsize=1024)
def _write(rules: Rules) -> str:
    """The stored text of some rules."""
    return json.dumps(rules.to_json(), separators=(",", ":"))


class Ruled(models.Model):
    """A row with its own whole copy of the rules, so later changes to a rule set can't reach it."""

    rules_key = models.CharField("rules", max_length=10)
    rules_json = models.TextField(editable=False)
    computers_text = models.CharField(
        max_length=7, blank=True, editable=False, help_text="A digit for each computer's seat."
    )

    class Meta:
        """Only a base."""

        abstract = True

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return _read(self.rules_json)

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
