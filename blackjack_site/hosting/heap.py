"""One heap for all of the server's threads, which is enough where one runs Python at a time.

glibc would spread them over eight heaps for each core. Each heap keeps the most that it has ever
held, so the process would grow for as long as any of them set a new record.
"""

import ctypes
import platform

# The option of glibc's `mallopt` that limits the number of heaps.
M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Make no more heaps. Call it before any thread starts, since existing ones stay in use."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
