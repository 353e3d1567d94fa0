"""The admin site."""

import tables.services.accounts  # noqa: F401
