"""How any feature knows a bot: by the mark in its name, and by the token that it presents.

No account's name may hold a bracket. So a bot is marked wherever its name is shown, and no account
can pass for one.
"""

from tables.accounts.models import key_digest
from tables.felt.facts import BOT_MARK

MARK = BOT_MARK
TOKEN_PREFIX = "bjbot_"
BOTS_OFF = "This site's operator has turned bots off."


def without_bot_mark(name: str) -> str:
    """A bot's name, for a place that shows the mark apart so that it is never cut off."""
    return name.removesuffix(MARK)


def presented_digest(authorization: str) -> str:
    """The hash of the token in an Authorization header, or nothing if it is no bearer's."""
    scheme, _, token = authorization.strip().partition(" ")
    return key_digest(token.strip()) if scheme.lower() == "bearer" else ""
