"""The exception for input that is not allowed, and the codes of its causes."""

from enum import StrEnum, auto


class Cause(StrEnum):
    """Why an input was refused. Programs act on these values, which docs/protocol.md explains."""

    INVALID = auto()
    BAD_MESSAGE = auto()
    UNKNOWN_COMMAND = auto()
    TOO_LONG = auto()
    BAD_AMOUNT = auto()
    BAD_CARDS = auto()
    BAD_SEED = auto()
    BAD_RULES = auto()
    BAD_STRATEGY = auto()
    BAD_RECEIPT = auto()
    NOT_YOUR_TURN = auto()
    ILLEGAL_MOVE = auto()
    NOT_ENOUGH_MONEY = auto()
    ALREADY_BET = auto()
    NO_BET = auto()
    NOT_NOW = auto()
    STALE = auto()
    HINTS_OFF = auto()
    PAUSED = auto()
    CLOSED = auto()
    DAMAGED = auto()
    FULL = auto()
    SITE_FULL = auto()
    LINE_FULL = auto()
    SEAT_TAKEN = auto()
    NOT_SEATED = auto()
    NOT_HOST = auto()
    REMOVED = auto()
    NO_SUCH_PLAYER = auto()
    NAME_TAKEN = auto()
    NOT_ALLOWED = auto()
    ACCOUNT_NEEDED = auto()
    LOGGED_OUT = auto()
    SUSPENDED = auto()
    RATE_LIMITED = auto()
    TOO_MANY_OPEN = auto()
    BUSY = auto()
    NOT_INSTALLED = auto()
    NOT_SAVED = auto()
    SERVER_ERROR = auto()


class RefusalError(Exception):
    """An input that changed nothing. Its text is for the player, and its `code` for programs."""

    code = Cause.INVALID

    def __init__(self, text: str = "", code: Cause | None = None) -> None:
        """Without a code, take that of the class."""
        super().__init__(text)
        self.code = code or self.code
