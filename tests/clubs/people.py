"""Clubs made through the real services, and the people whom a club must keep out."""

from tables.clubs import services
from tables.clubs.members import services as members
from tables.clubs.models.clubs import Club, ClubKind
from tests.helpers.playing import new_player

CLUB_NAMES = {"ann": "Ann Archer", "bob": "Bob Baker", "cat": "Cat Cooper"}


def new_club(founder, *players, kind=ClubKind.CLASS, name="Year 9 maths", **settings):
    club = services.create(Club(name=name, kind=kind, **settings), founder, "Ms Olsen").club
    for player in players:
        members.join(club.pk, player, CLUB_NAMES.get(player.username, player.username))
    return club


def member_of(club, player):
    return club.members.get(player=player)


def leader_of(club):
    return club.members.leaders().earliest("leads_since")


def outsiders(club):
    """Each kind of person who is not in a club, by what they are. A visitor is None."""
    removed, rival = new_player("removed"), new_player("rival")
    members.remove(leader_of(club), members.join(club.pk, removed, "Rex Removed").pk)
    new_club(rival, name="Another class")
    return {
        "visitor": None,
        "outsider": new_player("outsider"),
        "removed member": removed,
        "another club's leader": rival,
    }
