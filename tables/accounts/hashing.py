"""Hashing passwords without taking the CPU from the tables, or from the other pages."""

import os
import sys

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


class BackgroundHasher(PBKDF2PasswordHasher):
    """Django's own hash, worked out on a few threads of low priority."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        """Wait for the hash. Checking a password comes through here too."""
        return _threads.submit(super().encode, password, salt, iterations).result()
