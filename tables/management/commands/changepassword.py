"""`manage.py changepassword`: Django's command, for people only."""

from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management.base import CommandError

from tables.accounts.models import Player
from tables.accounts.services import NO_PASSWORD_FOR_BOTS


class Command(changepassword.Command):
    """Refuses a bot before it asks for a password."""

    def handle(self, *args: Any, **options: Any) -> Any:
        """Change the password."""
        if Player.objects.filter(username=options["username"], owner__isnull=False).exists():
            raise CommandError(NO_PASSWORD_FOR_BOTS)
        return super().handle(*args, **options)
