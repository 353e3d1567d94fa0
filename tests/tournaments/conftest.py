import pytest

from tests.helpers.playing import new_player
from tests.tournaments.playing import Event, live


@pytest.fixture
def olga(db):
    """An organiser."""
    return new_player("olga")


@pytest.fixture
def event(olga, ann, bob):
    """Ann and Bob are asked to bet on 16 against a king, where a hit wins and a stand loses."""
    return Event(live(), olga, ann, bob).start()
