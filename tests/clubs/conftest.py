import pytest

from tests.clubs.people import new_club
from tests.helpers.playing import new_player


@pytest.fixture
def olga(db):
    """A teacher."""
    return new_player("olga")


@pytest.fixture
def room(olga, ann, bob):
    """Olga's class, which Ann and Bob joined by its link as Ann Archer and Bob Baker."""
    return new_club(olga, ann, bob)
