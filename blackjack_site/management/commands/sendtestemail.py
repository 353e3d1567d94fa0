"""`sendtestemail`: Django's own, except that it says when nothing was sent."""

from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import sendtestemail

from blackjack_site.hosting.outages import one_line


class Command(sendtestemail.Command):
    """Try the mail server."""

    def handle(self, *args: Any, **options: Any) -> None:
        """Send the mail, or say why it did not go."""
        if not settings.MAIL_CONFIGURED:
            raise CommandError("Nothing was sent, because EMAIL_URL is not set.")
        try:
            super().handle(*args, **options)
        except OSError as error:
            raise CommandError(
                f"The mail server did not take it ({one_line(error)}). Check EMAIL_URL."
            ) from None
