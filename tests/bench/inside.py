"""`python -m tests.bench.inside FUNCTION NUMBER...` prepares a benchmark's site from within."""

import json
import secrets
import sys

import django
from django.core.management import call_command
from django.db import transaction


def tables(count, seats):
    """Seat new players, and return each table's code and logins."""
    from tables.accounts.models import Player
    from tables.engine.rules import STRIP
    from tables.play.models.tables import TableKind
    from tables.play.services import seating
    from tests.helpers.playing import with_chart
    from tests.helpers.sockets import session_of

    with_chart(STRIP)
    found = []
    for _ in range(count):
        host, *others = (Player.objects.create_user(secrets.token_hex(6)) for _ in range(seats))
        code = seating.open_table(host=host, rules=STRIP, kind=TableKind.LINK).code
        for player in others:
            seating.sit_down(code=code, player=player)
        found.append({"code": code, "sessions": list(map(session_of, [host, *others]))})
    return found


def bots(count):
    """Seat new bots, each at a table of its own, and return each one's code and token."""
    from tables.accounts.models import Player
    from tables.engine.rules import STRIP
    from tables.play.services import seating
    from tests.helpers.bots import new_bot

    owners = [Player.objects.create_user(f"owner {number}") for number in range(count)]
    return [
        {"code": seating.own_table(player=bot, rules=STRIP).code, "token": bot.secret}
        for bot in (new_bot(owner, owner.username) for owner in owners)
    ]


def history(rounds):
    """Give one player a long history, and return their name and login."""
    from tests.bench import long_site
    from tests.helpers.sockets import session_of

    long_site.fill(rounds)
    return {"name": long_site.keenest().username, "session": session_of(long_site.keenest())}


def ended_events(players, hands):
    """End a live tournament and homework, and return their addresses and logins."""
    from tests.bench import events

    return events.ended_events(players, hands)


def daily(players):
    """Have some players finish today's deal, and return its code and some logins."""
    from tests.bench import events

    return events.played_daily(players)


def close_daily():
    """Have the daily deal close now."""
    from tests.bench import events

    return events.close_daily()


def a_class(pupils, assignments):
    """Make a class in which everyone has begun all its work, and return its address and login."""
    from tables.accounts.models import Player
    from tests.clubs.marking import fill
    from tests.clubs.people import new_club
    from tests.helpers.sockets import session_of

    teacher = Player.objects.create_user("teacher")
    club = new_club(teacher)
    fill(club, pupils, assignments)
    return {"address": club.get_absolute_url(), "session": session_of(teacher)}


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        print(json.dumps(globals()[sys.argv[1]](*map(int, sys.argv[2:]))))
