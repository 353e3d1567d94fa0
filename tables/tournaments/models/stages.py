"""The kinds of tournament, and the stages that one goes through."""

from django.db import models


class Kind(models.TextChoices):
    """How a tournament is played."""

    LIVE = "live", "Live"
    HOMEWORK = "homework", "Self-paced"
    DAILY = "daily", "Daily deal"


class Stage(models.TextChoices):
    """What a tournament is doing. A self-paced one is `OPEN` until it has `ENDED`."""

    OPEN = "open", "Open"
    BETTING = "betting", "Bets"
    SURRENDER = "surrender", "Early surrender"
    INSURANCE = "insurance", "Insurance"
    PLAYING = "playing", "Decisions"
    RESULT = "result", "Result"
    ENDED = "ended", "Ended"
