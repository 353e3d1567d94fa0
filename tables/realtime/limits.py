"""What sockets may ask of a server process. All stand well above real play."""

import time

SOCKETS_A_PLAYER = 24
# Sockets with no login. A whole school may share one network address.
VISITORS_AN_ADDRESS = 60
VISITORS_A_PROCESS = 500
MESSAGE_CHARACTERS = 8192
MESSAGES_A_SECOND = 20
BURST = 60
SOCKETS_A_BOT = 4
BOT_MESSAGES_A_SECOND = 10


class RateLimit:
    """A token bucket that a player's sockets share. A visitor's socket has its own."""

    def __init__(self, rate: int = MESSAGES_A_SECOND) -> None:
        """Begin full, and refill at so many messages a second."""
        self.rate = rate
        self._tokens = float(BURST)
        self._counted_at = time.monotonic()

    def spend(self) -> bool:
        """Count a message, and say whether it is within the limit. Refused ones count too."""
        now = time.monotonic()
        earned = (now - self._counted_at) * self.rate
        self._tokens = max(min(self._tokens + earned, BURST) - 1, -BURST)
        self._counted_at = now
        return self._tokens >= 0

    @property
    def free_at(self) -> float:
        """When, by `time.monotonic`, the last message would have been within the limit."""
        return self._counted_at - min(self._tokens, 0) / self.rate

    @property
    def is_flooded(self) -> bool:
        """Whether the messages have kept coming, a whole burst past the limit."""
        return self._tokens <= -BURST
