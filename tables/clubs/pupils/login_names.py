"""Usernames for pupils, such as comet4725: easy to type, and with nothing of the real name."""

import secrets
from collections.abc import Sequence
from itertools import count

from tables.accounts.models import Player
from tables.common.case_folding import name_key

# Things, and no creatures or foods, so that none makes a nickname to be teased with.
_WORDS = """
    anchor atlas badge banjo beacon bridge cabin camera canoe canyon castle cloud comet compass
    copper crayon delta drum dune engine fern flag flute forest galaxy garden glacier globe guitar
    island jigsaw kayak kite ladder lagoon lantern magnet map marble meadow meteor mosaic nebula
    oasis ocean orbit paddle pebble pencil piano pixel planet prism puzzle radar radio ribbon robot
    rocket saturn signal spark summit temple tent ticket torch tower tulip valley violin wagon
"""
# None of these passes for a letter, and no pair of them is a joke or a slogan.
_DIGITS = "234579"
_FEWEST_DIGITS = 4


def login_names_for(names: Sequence[str]) -> list[str]:
    """A free username for each pupil."""
    drawn: list[str] = []
    for name in names:
        # The number grows longer as the short ones fill up.
        offers = (_draw(name, _FEWEST_DIGITS + tries // 3) for tries in count())
        drawn.append(next(o for o in offers if o not in drawn and not Player.objects.named(o)))
    return drawn


def _draw(name: str, digits: int) -> str:
    """A word that is not in a pupil's name, even by chance, and a number."""
    key = name_key(name)
    word = secrets.choice([word for word in _WORDS.split() if word not in key])
    return word + "".join(secrets.choice(_DIGITS) for _ in range(digits))
