"""The exception for input that is not allowed."""


class RefusalError(Exception):
    """An input that changed nothing. Its text is written for the player and names the cause."""
