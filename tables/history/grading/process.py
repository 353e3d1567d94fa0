"""Keeping the grader running beside the server."""

import asyncio
import logging
import time

from tables.common.children import start_child

logger = logging.getLogger(__name__)

LOOK_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 60.0


async def keep_grading() -> None:
    """Run `grade --watch` as a child until cancelled, and start it again whenever it ends."""
    pause = LOOK_SECONDS
    while True:
        started = time.monotonic()
        try:
            logger.warning("The grader ended with status %s, and will restart.", await _run())
        except OSError as error:
            logger.warning("The grader could not start: %s", error)
        # One that can't stay up is tried less and less often.
        lasted = time.monotonic() - started > LONGEST_PAUSE_SECONDS
        pause = LOOK_SECONDS if lasted else min(2 * pause, LONGEST_PAUSE_SECONDS)
        await asyncio.sleep(pause)


async def _run() -> int:
    """Run one grader to its end. Polling works on any loop, unlike asyncio's child watchers."""
    with start_child("blackjack_site", "grade", "--watch") as child:
        try:
            while (status := child.poll()) is None:
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            child.kill()
    return status
