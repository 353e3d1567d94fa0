"""`manage.py advise`: what each move is worth."""

import json
from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tables.coach.advice import Advice
from tables.coach.counts import card_name
from tables.coach.situation import Situation
from tables.coach.solver import advise
from tables.coach.typed import (
    after_insurance,
    offers_insurance,
    split_note,
    typed_situation,
    values_note,
)
from tables.engine.describe import decks_in_words, in_words
from tables.engine.errors import RefusalError
from tables.engine.inputs import INSURANCE_MOVES
from tables.engine.parsing import parse_decks
from tables.engine.shorthand import parse_rules
from tables.management.options import add_rules_options, chosen_rules


class Command(BaseCommand):
    """Ask the solver about one hand. It needs no settings and no database."""

    help = "Show what each move is worth, per unit of the first bet, for the exact cards left."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        """Declare the flags."""
        add = parser.add_argument
        add_rules_options(parser)
        add("--hand", required=True, help='Your cards, such as "10 6".')
        add("--dealer", required=True, help="The dealer's face-up card.")
        add("--seen", default="", help='Other cards that have left the shoe, such as "5 5 K".')
        add("--decks", help="A number of decks other than the rule set's own.")
        add("--hit-soft-17", action="store_true", help="The dealer hits soft 17.")
        add("--hands", type=int, default=1, help="How many hands you hold, after a split.")
        add("--insurance", action="store_true", help="Ask about insurance instead of the hand.")
        add("--json", action="store_true", help="Print each move's value and the best as JSON.")

    def handle(self, *args: Any, **options: Any) -> None:
        """Print the advice, or say why the cards are impossible."""
        try:
            situation = _situation(options)
        except RefusalError as refusal:
            raise CommandError(str(refusal)) from refusal
        advice = advise(situation)
        if parse_rules(options["rules"]).changes and not options["json"]:
            self.stdout.write(f"Rules: {in_words(situation.rules)}")
        self.stdout.write(_as_json(advice) if options["json"] else _as_text(situation, advice))


def _situation(options: dict[str, Any]) -> Situation:
    """The question that the flags ask."""
    rules = chosen_rules(options["rules"], options["changes"])
    if options["decks"] is not None:
        rules = rules.adjusted(decks=parse_decks(options["decks"]))
    if options["hit_soft_17"]:
        rules = rules.adjusted(dealer_hits_soft_17=True)
    asked = {name: options[name] for name in ("hand", "dealer", "seen", "hands", "insurance")}
    return typed_situation(rules, **asked)


def _as_json(advice: Advice) -> str:
    """Each move's value and the best, marked only if they are approximate."""
    mark = {"approximate": True} if advice.approximate else {}
    return json.dumps({**advice.values, "best": advice.best, **mark})


def _as_text(situation: Situation, advice: Advice) -> str:
    """The advice for a person to read."""
    rules, cards = situation.rules, " ".join(map(card_name, situation.hand))
    lines = [
        f"{cards} ({situation.total}) against {card_name(situation.up)}. {rules.title} rules, "
        f"{decks_in_words(rules.decks)}, cards left in the shoe: {situation.cards_left}."
    ]
    if offers_insurance(situation) and not situation.is_insurance:
        first = advise(replace(situation, moves=INSURANCE_MOVES))
        lines += ["", *_table(first), "", after_insurance(situation)]
    lines += ["", *_table(advice), "", f"Best: {advice.best.label}."]
    lines += filter(None, [split_note(situation), values_note(situation)])
    if advice.approximate:
        lines.append("They are approximate: the shoe may run out between the two hands of a split.")
    return "\n".join(lines)


def _table(advice: Advice) -> list[str]:
    """A line for each move, the best first."""
    return [f"{move.label:<13}{value:+.4f}  {reason}" for move, value, reason in advice.options]
