"""The real settings, with quick password hashing and clocks that a test may shorten."""

import os

from blackjack_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
BET_SECONDS = float(os.environ.get("TEST_BET_SECONDS", BET_SECONDS))  # noqa: F405
DECISION_SECONDS = float(os.environ.get("TEST_DECISION_SECONDS", DECISION_SECONDS))  # noqa: F405
