"""Hashing passwords without taking the CPU from the tables."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tables.coach.priority import lower_priority

# One core is left to the tables. Hashing needs no turn at the interpreter.
THREADS = min(4, max(1, (os.cpu_count() or 1) - 1))
# Elsewhere than on Linux, lowering a thread's priority would lower the whole server's.
_threads = ThreadPoolExecutor(
    THREADS, "passwords", initializer=lower_priority if sys.platform == "linux" else None
)


class BackgroundHasher(PBKDF2PasswordHasher):
    """Django's own hash, worked out on a few threads of low priority."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        """Wait for the hash. Checking a password comes through here too."""
        return _threads.submit(super().encode, password, salt, iterations).result()
