from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from tables.accounts import services as accounts
from tables.management.commands.audit import audit
from tables.play.models.sittings import Sitting
from tables.play.models.tables import Table
from tables.play.services import closing
from tables.play.services.closing import clear_closed_tables
from tables.play.sockets.table import read_table
from tests.helpers.playing import Game
from tests.helpers.sockets import session_of


def test_only_expired_logins_are_cleared(ann, bob):
    expired, current = session_of(ann), session_of(bob)
    Session.objects.filter(pk=expired).update(expire_date=timezone.now())
    accounts.clear_expired_logins()
    assert Session.objects.get().pk == current


def test_a_table_long_closed_loses_only_the_shoes_that_it_never_dealt(ann, client):
    played, unused, just_closed, still_open = (Game(ann) for _ in range(4))
    dealt = played.bet().run_to_the_end().live.shoe
    for game in (played, unused, just_closed):
        closing.close_table(game.code)
    long_ago = timezone.now() - timedelta(hours=2)
    Table.objects.filter(code__in=[played.code, unused.code]).update(closed_at=long_ago)
    clear_closed_tables()

    games = played, unused, just_closed, still_open
    assert [game.table.shoes.count() for game in games] == [1, 0, 2, 2]
    assert Sitting.objects.count() == 2
    assert audit() == []
    client.force_login(ann)
    assert dealt.server_seed in client.get(dealt.get_absolute_url()).text
    for game in (played, unused):
        assert '"closed":true' in read_table(game.code).public
        assert client.get(f"/tables/{game.code}/").status_code == 200
        assert client.get(f"/tables/{game.code}/shoes/").status_code == 200
