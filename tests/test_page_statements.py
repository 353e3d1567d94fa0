from tables.accounts.models import Player
from tables.common.rows import Rows
from tests.helpers.statements import counted_statements


def test_statements_are_counted_whichever_way_they_reach_the_driver(ann, bob):
    with counted_statements() as statements:
        Player.objects.count()
        list(Player.objects.iterator())
        Rows().select(Player, "id = %s", [ann.pk])
        Rows().execute_many("UPDATE tables_player SET email = '' WHERE id = %s", [[1], [2]])
    Player.objects.count()
    assert [sql.split()[0] for sql in statements] == ["SELECT"] * 3 + ["UPDATE"] * 2
