"""What the crash harness makes inside a site's own process."""

from django.test.utils import setup_test_environment

from tables.engine.rules import STRIP
from tables.play.models.tables import Table
from tables.play.services import seating
from tests.clubs.people import new_club
from tests.clubs.work import set_work
from tests.helpers.bots import new_bot
from tests.helpers.playing import new_player
from tests.helpers.sockets import session_of


def seat_bots(code):
    """Seat one bot among the people at a table and one alone. Give each name, token and table."""
    owner = new_player("programmer")
    sociable, lone = new_bot(owner, "Sociable"), new_bot(owner, "Lone")
    Table.objects.filter(code=code).update(allows_bots=True)
    seating.sit_down(code=code, player=sociable)
    own_code = seating.own_table(player=lone, rules=STRIP).code
    return [(sociable.username, sociable.secret, code), (lone.username, lone.secret, own_code)]


def set_homework(count):
    """Make a class of three with so much homework. The third leaves it to a bot."""
    setup_test_environment()
    teacher, *pupils, owner = map(new_player, ("teacher", "ann", "bob", "cat"))
    club = new_club(teacher, *pupils, owner)
    # The first is short, so that even a short run has marks to check.
    work = [set_work(club, hands=hands, admits_bots="on") for hands in [2, *[50] * (count - 1)]]
    bot = new_bot(owner)
    return {
        "club": club.get_absolute_url(),
        "teacher": session_of(teacher),
        "pages": {each.tournament.code: each.get_absolute_url() for each in work},
        "logins": [*((pupil.pk, session_of(pupil)) for pupil in pupils), (bot.pk, bot.secret)],
    }
