"""`manage.py changepassword`: set a password, as the admin's Set password does."""

from getpass import getpass
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tables.accounts import personal_data
from tables.accounts import services as accounts
from tables.accounts.forms import NewPasswordForm
from tables.accounts.models import Player


class Command(BaseCommand):
    """In place of Django's own, which would leave a lock on the name and the bots' tokens."""

    help = "Set an account's password. This logs it out everywhere, and revokes its bots' tokens."

    def add_arguments(self, parser: CommandParser) -> None:
        """Take the account's name."""
        parser.add_argument("username")

    def handle(self, *, username: str, **options: Any) -> None:
        """Ask for the password twice, and set it."""
        player = Player.objects.named(username).filter(is_guest=False).first()
        if player is None:
            raise CommandError(f"No account is called {username}.")
        if player.is_bot:
            raise CommandError(accounts.NO_PASSWORD_FOR_BOTS)
        password, again = getpass("Password: "), getpass("Password (again): ")
        form = NewPasswordForm(player, {"new_password1": password, "new_password2": again})
        if not form.is_valid():
            problems = (str(problem) for listed in form.errors.values() for problem in listed)
            raise CommandError(" ".join(dict.fromkeys(problems)))
        accounts.set_password(player, password)
        personal_data.password_was_reset(player)
        self.stdout.write(f"The password of {player} is set.")
