"""Hashing passwords without taking the CPU from the tables, or from the other pages."""

import os
import sys
import unicodedata

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tables.common.child_processes import lower_priority
from tables.common.side_work import MeteredThreads

# One core is left to the tables. Hashing needs no turn at the interpreter.
THREADS = min(4, max(1, (os.cpu_count() or 1) - 1))
# Elsewhere than on Linux, lowering a thread's priority would lower the whole server's.
_threads = MeteredThreads(
    THREADS, "passwords", initializer=lower_priority if sys.platform == "linux" else None
)
# How many sign-ups and logins are under way at once. The rest wait, and hold no thread.
AT_ONCE = THREADS + 1
SLIP_PREFIX = "pbkdf2_slip$"
# Easy to read from paper and to type on a phone, and with no vowel to spell a rude word.
_SLIP_LETTERS = "bcdfghjkmnpqrstvwxyz"
_LONGEST_TYPED = 100


class BackgroundHasher(PBKDF2PasswordHasher):
    """Django's own hash, worked out on a few threads of low priority."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        """Wait for the hash. Checking a password comes through here too."""
        return _threads.submit(super().encode, password, salt, iterations).result()


class SlipHasher(BackgroundHasher):
    """The hash of a password that the site drew for a pupil's slip, and never of a chosen one.

    Such a password is one of 2**51, so at a 25th of the work for each guess it is still far
    harder to find than one that a person would choose. Django is not told of this hasher, so it
    can't be picked for any other.
    """

    algorithm = SLIP_PREFIX.rstrip("$")
    iterations = 40_000

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        """Hash only the letters, so that a phone's capital, spaces or dashes do no harm."""
        typed = unicodedata.normalize("NFKC", password[:_LONGEST_TYPED]).casefold()
        return super().encode("".join(filter(str.isalnum, typed)), salt, iterations)


def slip_password(secret: bytes) -> str:
    """The password that some random bytes stand for, such as kmtd-rwpb-xhsn."""
    number, base = int.from_bytes(secret), len(_SLIP_LETTERS)
    letters = "".join(_SLIP_LETTERS[number // base**place % base] for place in range(12))
    return "-".join(letters[at : at + 4] for at in (0, 4, 8))


def hash_slip_password(password: str) -> str:
    """What is stored of a `slip_password`."""
    hasher = SlipHasher()
    return hasher.encode(password, hasher.salt())
