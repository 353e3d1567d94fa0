"""The one way in which the game says no."""


class RefusalError(Exception):
    """An input that changed nothing. Its text is written for the player and names the cause."""
