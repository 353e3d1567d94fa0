"""The fair shuffle, version 1. docs/fairness.md states the algorithm."""

import hashlib
import hmac
import itertools
import re
import struct
from collections.abc import Iterator, Sequence

from tables.engine.cards import DECK, Card

VERSION = 1
SEED_BYTES = 32
PLAYER_SEED = re.compile(r"[A-Za-z0-9_-]{1,64}")
_WORDS = 2**32


def commitment(server_seed: bytes) -> str:
    """What is published in place of a seed until its shoe is retired."""
    return hashlib.sha256(server_seed).hexdigest()


def fair_shuffle(server_seed: bytes, player_seeds: Sequence[str], decks: int) -> tuple[Card, ...]:
    """The whole shoe that these seeds make, first card first."""
    cards = list(DECK * decks)
    words = _words(server_seed, ",".join(player_seeds))
    for index in range(len(cards) - 1, 0, -1):
        # Words from the last, partial run would favour low positions.
        limit = _WORDS - _WORDS % (index + 1)
        word = next(words)
        while word >= limit:
            word = next(words)
        other = word % (index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    return tuple(cards)


def _words(server_seed: bytes, player_text: str) -> Iterator[int]:
    """The endless stream of 32-bit words that the seeds determine."""
    for block in itertools.count():
        digest = hmac.digest(server_seed, f"{player_text}:{block}".encode(), "sha256")
        yield from struct.unpack(">8I", digest)
