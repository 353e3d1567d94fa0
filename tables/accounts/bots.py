"""What features below `bots` need of them: the operator's switch, and reading a token."""

from tables.accounts.models import SiteSettings, key_digest
from tables.engine.errors import Cause, RefusalError

TOKEN_PREFIX = "bjbot_"


def check_bots_allowed() -> None:
    """Refuse while the site's switch is off."""
    if not SiteSettings.current().bots_allowed:
        raise RefusalError("This site's operator has turned bots off.", Cause.NOT_ALLOWED)


def presented_digest(authorization: str) -> str:
    """The hash of the token in an Authorization header, or nothing if it is no bearer's."""
    scheme, _, token = authorization.strip().partition(" ")
    return key_digest(token.strip()) if scheme.lower() == "bearer" else ""
