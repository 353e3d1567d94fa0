import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from tables.play.chat import services as chat
from tests.helpers.playing import Game, new_player


@pytest.fixture
def staff(db):
    """Logs in a member of staff who has just the permissions named."""

    def log_in(*permissions):
        player = new_player("-".join(["staff", *permissions])[:30], is_staff=True)
        player.user_permissions.set(Permission.objects.filter(codename__in=permissions))
        client = Client()
        client.force_login(player)
        return client

    return log_in


@pytest.fixture
def game(ann):
    """Ann has won $10, and is now deciding on 11 against a hidden queen of hearts."""
    game = Game(ann)
    game.round("10S 9H 10D 8C", "stand")
    game.round("5S QH 6D 7C")
    chat.say(code=game.code, player_id=ann.pk, text="<b>rude</b>")
    return game
