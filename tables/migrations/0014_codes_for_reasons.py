"""Grades keep the codes of their reasons, where releases 1 and 2 kept sentences."""

import json
import re
from functools import lru_cache
from importlib import import_module
from typing import Any

from django.db import migrations

rewrite = import_module("tables.migrations.0013_codes_for_sentences").rewrite

CODES = {
    "Blackjack pays {}.": "blackjack {}",
    "Blackjack pays {}, unless the dealer makes one too.": "blackjack_may_tie {}",
    "You win only if the dealer busts, and the dealer busts {}% of the time.": "need_bust {}",
    "You win only if the dealer busts, and the dealer always busts.": "need_bust_always",
    "You win only if the dealer busts, and the dealer never busts.": "need_bust_never",
    "Your {} wins {}% of the time, pushes {}% and loses {}%.": "win_push_lose {} {} {} {}",
    "Your {} wins {}% of the time and pushes {}%.": "win_push {} {} {}",
    "Your {} wins {}% of the time and loses {}%.": "win_lose {} {} {}",
    "Your {} pushes {}% of the time and loses {}%.": "push_lose {} {} {}",
    "Your {} always wins.": "win {}",
    "Your {} always pushes.": "push {}",
    "Your {} always loses.": "lose {}",
    "You can't bust: your ace can count as 1.": "hit_soft",
    "You can't bust: another card can only help.": "hit_safe",
    "The next card busts you {}% of the time.": "hit_bust {}",
    "The next card always busts you.": "hit_bust_always",
    "The next card busts you {}% of the time, and makes 17 or better {}% of the time.": (
        "hit_mixed {} {}"
    ),
    "Twice the stake on one last card, which busts you {}% of the time.": "double_bust {}",
    "Twice the stake on one last card, which always busts you.": "double_bust_always",
    "Twice the stake on one last card, which busts you {}% of the time, "
    "and makes 17 or better {}% of the time.": "double_mixed {} {}",
    "Twice the stake on one last card, which can't bust you, "
    "and makes 17 or better {}% of the time.": "double_strong {}",
    "Twice the stake on one last card, which can't bust you, and always makes 17 or better.": (
        "double_strong_always"
    ),
    "Twice the stake on one last card, which can't bust you.": "double_strong_never",
    "A dealer's blackjack takes both stakes.": "both_stakes",
    "Each {} starts a hand that wins {}% of a bet on average,": "split_wins {} {}",
    "Each {} starts a hand that loses {}% of a bet on average,": "split_loses {} {}",
    "Each {} starts a hand that about breaks even,": "split_even {}",
    "and the dealer busts {}% of the time.": "dealer_bust {}",
    "and the dealer always busts.": "dealer_bust_always",
    "and the dealer never busts.": "dealer_bust_never",
    "The dealer has blackjack {}% of the time.": "dealer_blackjack {}",
    "The dealer always has blackjack.": "dealer_blackjack_always",
    "The dealer never has blackjack.": "dealer_blackjack_never",
    "Counting that, your hand wins {}% of a bet on average.": "hand_wins {}",
    "Counting that, your hand loses {}% of a bet on average.": "hand_loses {}",
    "Counting that, your hand about breaks even.": "hand_even",
    "You give up {}% of your bet.": "give_up {}",
    "You give up {}% of your bet on average.": "give_up_on_average {}",
    "Playing on wins {}% of a bet on average.": "playing_wins {}",
    "Playing on loses {}% of a bet on average.": "playing_loses {}",
    "Playing on about breaks even.": "playing_even",
    "No tens are left, so the dealer can't have blackjack.": "no_tens",
    "Only tens are left, so the dealer has blackjack.": "only_tens",
    "The dealer has blackjack {}% of the time, and insurance needs more than 33.3% to pay.": (
        "insure {}"
    ),
    "You stake nothing more, and {}% of the time there is no blackjack.": "decline {}",
    # Only in release 1.
    "You win only on a dealer's bust, and the dealer busts {}% of the time.": "need_bust {}",
    "The next card busts you {}% of the time, and {}% of the time leaves you on 17 to 21.": (
        "hit_mixed {} {}"
    ),
    "Twice the stake on one last card, which busts you {}% of the time, "
    "and {}% of the time leaves you on 17 to 21.": "double_mixed {} {}",
    "Twice the stake on one last card, which can't bust you, "
    "and {}% of the time leaves you on 17 to 21.": "double_strong {}",
    "You give up {}% of your bet, where playing on at best wins {}% of a bet on average.": (
        "give_up {};playing_wins {}"
    ),
    "You give up {}% of your bet, where playing on at best loses {}% of a bet on average.": (
        "give_up {};playing_loses {}"
    ),
}
VALUE = r"((?:under |over |soft )?[\d.]+(?: to \d)?|A)"
PATTERNS = {
    re.compile(re.escape(words).replace(r"\{\}", VALUE) + "(?: |$)"): codes
    for words, codes in CODES.items()
}


@lru_cache(maxsize=65536)
def codes_of(reason: str) -> str:
    """The codes of a reason's sentences, or nothing if one of them has no code."""
    for pattern, codes in PATTERNS.items():
        if found := pattern.match(reason):
            first, rest = codes.format(*map(stored_value, found.groups())), reason[found.end() :]
            return (codes_of(rest) and f"{first};{codes_of(rest)}") if rest else first
    return ""


def stored_value(words: str) -> str:
    """A value with no space in it: <1, >99, 18s or 3:2."""
    words = words.replace("under ", "<").replace("over ", ">").replace(" to ", ":")
    return re.sub(r"soft (\d+)", r"\1s", words)


def with_codes(option: dict[str, Any]) -> dict[str, Any]:
    """An object in a grade, with codes for any reason. One that has none is still shown as it is."""
    if isinstance(option.get("reason"), str) and codes_of(option["reason"]):
        option["codes"] = codes_of(option.pop("reason"))
    return option


def grade_codes(grades_json: str) -> list[str]:
    """Some stored grades. Damaged ones are left for `audit` to find."""
    try:
        return [json.dumps(json.loads(grades_json, object_hook=with_codes), separators=(",", ":"))]
    except ValueError:
        return [grades_json]


def store_codes(apps: Any, schema_editor: Any, model: str = "tables.GradedPlay") -> None:
    """Turn the reasons in a model's `grades_json` into codes."""
    rows = apps.get_model(model).objects.using(schema_editor.connection.alias)
    rewrite(rows.filter(grades_json__contains='"reason"'), ["grades_json"], grade_codes)


class Migration(migrations.Migration):
    """No value or verdict changes."""

    dependencies = [("tables", "0013_codes_for_sentences")]

    operations = [migrations.RunPython(store_codes)]
