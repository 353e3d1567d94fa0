"""`python -m tests.bench.guests TABLES SEATS`: seats new players, and prints how to log in."""

import json
import secrets
import sys

import django
from django.core.management import call_command
from django.db import transaction


def main(tables, seats):
    django.setup()
    from tables.engine.rules import STRIP
    from tables.models import Player, TableKind
    from tables.services import seating
    from tests.sockets import session_of

    call_command("migrate", verbosity=0)
    found = []
    with transaction.atomic():
        for _ in range(tables):
            host, *others = (Player.objects.create_user(secrets.token_hex(4)) for _ in range(seats))
            code = seating.open_table(host=host, rules=STRIP, kind=TableKind.LINK).code
            for player in others:
                seating.sit_down(code=code, player=player)
            found.append({"code": code, "sessions": list(map(session_of, [host, *others]))})
    print(json.dumps(found))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
