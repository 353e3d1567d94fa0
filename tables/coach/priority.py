"""Lowering the CPU priority of background work."""

import os

NICENESS = 10


def lower_priority() -> None:
    """Give way to other work. On Linux this affects the calling thread alone."""
    if hasattr(os, "nice"):
        os.nice(NICENESS)
