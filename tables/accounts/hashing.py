"""Hashing passwords without taking the CPU from the tables, or from the other pages."""

import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

from tables.common.child_processes import lower_priority
from tables.common.middleware import brings_password
from tables.common.submit_once import AsyncHandler

# One core is left to the tables. Hashing needs no turn at the interpreter.
THREADS = min(4, max(1, (os.cpu_count() or 1) - 1))
# Elsewhere than on Linux, lowering a thread's priority would lower the whole server's.
_threads = ThreadPoolExecutor(
    THREADS, "passwords", initializer=lower_priority if sys.platform == "linux" else None
)
AT_ONCE = THREADS + 1


class BackgroundHasher(PBKDF2PasswordHasher):
    """Django's own hash, worked out on a few threads of low priority."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        """Wait for the hash. Checking a password comes through here too."""
        return _threads.submit(super().encode, password, salt, iterations).result()


@async_only_middleware
def queue_passwords(get_response: AsyncHandler) -> AsyncHandler:
    """Few passwords are hashed at once. Those who wait for that hold no thread meanwhile."""
    turns = asyncio.Semaphore(AT_ONCE)

    async def answer(request: HttpRequest) -> HttpResponseBase:
        """Answer a request, in its turn if it brings a password."""
        if not brings_password(request):
            return await get_response(request)
        async with turns:
            return await get_response(request)

    return answer
