import pytest

from tables.clubs import services
from tables.clubs.members import services as members
from tables.clubs.models.clubs import ClubKind
from tables.clubs.pupils import inviting, limits
from tables.clubs.pupils.inviting import InviteAnswer
from tables.engine.errors import RefusalError
from tests.clubs.people import leader_of, member_of, new_club
from tests.clubs.pupils import client_of, new_pupils
from tests.helpers.forms import form_on
from tests.helpers.playing import new_player


def invite(club, player):
    [result] = inviting.invite(leader_of(club), [player.username])
    return result.answer


@pytest.mark.parametrize("kind", ClubKind)
def test_an_invited_account_joins_at_the_door_with_no_approval(olga, cat, kind):
    club = new_club(olga, kind=kind, needs_approval=True)
    form = form_on(client_of(olga), f"/clubs/{club.code}/invite/", "Invite")
    page = form.send(logins="CAT, cat\r\nnobody")
    assert all(words in page.text for words in ("1 person is invited", "nobody</bdi></b>: No acc"))
    assert form.send(logins="cat").status_code == 302
    assert member_of(club, cat).status == "invited"
    form_on(client_of(cat), club.get_absolute_url(), "Join").send(name="Cat Cooper")
    assert (member_of(club, cat).status, cat.managed_by) == ("member", None)
    services.delete(club.pk)
    assert invite(new_club(olga), cat) is InviteAnswer.INVITED


def test_someone_who_declined_is_not_asked_again_by_that_club_or_that_leader(room, olga, ann, cat):
    invite(room, cat)
    members.leave(member_of(room, cat))
    assert {invite(room, cat), invite(new_club(olga), cat)} == {InviteAnswer.ASKED_BEFORE}
    services.delete(room.pk)
    assert invite(new_club(olga), cat) is InviteAnswer.ASKED_BEFORE
    assert invite(new_club(ann), cat) is InviteAnswer.INVITED


def test_only_their_own_teachers_can_invite_managed_pupils(room, olga, cat):
    [sam] = new_pupils(room, "Sam")
    others = [sam.player, new_player("g", is_guest=True), new_player("s", is_active=False)]
    rival = new_club(cat)
    assert {invite(rival, player) for player in others} == {InviteAnswer.UNKNOWN}
    assert rival.members.count() == 1
    assert invite(new_club(olga, kind=ClubKind.CLUB), sam.player) is InviteAnswer.INVITED


def test_an_invitation_changes_nobody_who_is_in_the_club_or_was_removed(room, ann, bob):
    members.remove(leader_of(room), member_of(room, bob).pk)
    assert (invite(room, ann), invite(room, bob)) == (InviteAnswer.INSIDE, InviteAnswer.REMOVED)
    assert [member_of(room, each).status for each in (ann, bob)] == ["member", "removed"]


def test_invitations_are_limited_by_the_person_the_club_and_the_hour(olga, ann, cat, monkeypatch):
    answers = [invite(new_club(olga), cat) for _ in range(4)]
    assert answers == [InviteAnswer.INVITED] * 3 + [InviteAnswer.ASKED_BEFORE]
    leader = leader_of(new_club(olga))
    monkeypatch.setattr(limits, "MOST_INVITED", 1)
    with pytest.raises(RefusalError, match="none was sent"):
        inviting.invite(leader, ["ann", new_player("dan").username])
    assert not ann.memberships.exists()
    inviting.invite(leader, ["nobody"] * 100)
    with pytest.raises(RefusalError, match="200 invitations"):
        inviting.invite(leader, ["nobody"] * 100)
