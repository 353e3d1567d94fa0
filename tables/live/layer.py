"""The channel layer of a site that runs in one process."""

import time
from typing import Any

from channels.layers import InMemoryChannelLayer


class LocalChannelLayer(InMemoryChannelLayer):
    """The in-memory layer, without its scan of every group and channel for each message."""

    def __init__(self, **options: Any) -> None:
        """Hold enough messages for one channel to carry every table's."""
        super().__init__(capacity=10_000, **options)
        self._next_cleaning = 0.0

    def _clean_expired(self) -> None:
        """Drop what has expired, at most once a second."""
        if time.monotonic() >= self._next_cleaning:
            self._next_cleaning = time.monotonic() + 1
            super()._clean_expired()  # type: ignore[misc]
