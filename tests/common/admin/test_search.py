import pytest

from tables.play.chat.models import ChatLine
from tables.tournaments.models import Tournament
from tests.helpers.playing import Game, new_player
from tests.tournaments.playing import Event, live


def found(client, model, term):
    return client.get(f"/admin/{model}/", {"q": term}).context["cl"].result_count


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("José", "JOSÉ"),
        ("JOSÉ", "jose\u0301"),
        ("İsmail Işık", "ismail IŞIK"),
        ("Straße", "STRASSE"),
        ("Ольга", "оЛЬГА"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΥΣ"),
        ("O'Brien", "o’BRIEN"),
    ],
)
def test_every_search_finds_a_name_in_any_letter_case(ann, admin_client, stored, typed):
    player = new_player(stored)
    game = Game(player)
    game.round("10S 9H 10D 8C", "stand")
    ChatLine.objects.create(table=game.table, player=player, text="hello")
    ChatLine.objects.create(table=game.table, player=ann, text=f"well played, {stored}!")
    Event(live(), ann)
    Tournament.objects.update(name=f"The {stored} cup")
    lists = {"player": 1, "bankroll": 2, "play": 1, "chatline": 2}
    for term, times in ((typed, 1), ("Jose", 0)):
        for model, count in lists.items():
            assert found(admin_client, f"tables/{model}", term) == count * times, model
        assert found(admin_client, "tournaments/tournament", term) == times


def test_a_code_is_found_in_capitals_and_signs_are_only_text(game, admin_client):
    for model in ("table", "roundrecord"):
        assert found(admin_client, f"tables/{model}", game.code.upper())
    ChatLine.objects.update(text="(a+b)* [x] \\d 100% $5^ {2}")
    for term in ("(A+B)*", "[X]", "\\D", "100%", "$5^", "{2}", '"[x] \\d"'):
        assert found(admin_client, "tables/chatline", term) == 1, term
    for term in (".", "a*b", "_", "é" * 5000, "s" * 200):
        assert found(admin_client, "tables/chatline", term) == 0, term
