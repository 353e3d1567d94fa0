import pytest
from django.test import Client

from tables.engine.errors import RefusalError
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.frames.room import read_screen
from tables.tournaments.models import Tournament
from tables.tournaments.services import play, play_again
from tests.helpers import guests
from tests.helpers.forms import form_on
from tests.helpers.sockets import log_in
from tests.tournaments.playing import Event, homework, live


def following(event):
    return Event(Tournament.objects.get(code=event.tournament.next_code))


def names_in(event):
    return sorted(entry.name for entry in event.tournament.entries.named())


def again(event):
    return Event(play_again.open_next(code=event.code, player_id=event.organiser.pk))


def test_the_next_has_the_same_settings_a_new_seed_and_nobody_who_has_not_come(olga, ann):
    settings = {"hands": 7, "stack": 300, "allows_rebuys": True, "result_seconds": 0}
    event = Event(live(**settings), olga, ann).start().organise("end")
    assert read_screen(event.code, {olga.pk}).commands == ["play_again"]
    sent = form_on(log_in(olga), event.url, "Play again").send()
    old, new = event.tournament, following(event).tournament
    assert sent.url == new.get_absolute_url()
    assert {name: getattr(new, name) for name in settings} == settings
    assert (new.name, new.rules, new.rules_key) == (old.name, old.rules, old.rules_key)
    assert (new.entrants, new.server_seed == old.server_seed) == (0, False)
    assert event.frame(ann)["tournament"]["next"] == new.code
    assert read_screen(event.code, {olga.pk}).commands == []
    assert list(audit_tournaments()) == []


def test_sent_twice_it_makes_one_and_enters_an_organiser_who_played(olga):
    event = Event(live(), olga, olga).organise("end")
    assert again(event).code == again(event).code
    assert (Tournament.objects.count(), names_in(following(event))) == (2, ["olga"])


def test_only_the_organiser_of_an_ended_live_tournament_plays_again(event, olga, ann):
    for unfit in (event, Event(homework(), olga).organise("end")):
        with pytest.raises(RefusalError, match="live tournament that has ended"):
            again(unfit)
    event.organise("end")
    assert log_in(ann).post(f"{event.url}again/").status_code == 403
    assert log_in(ann).get(f"/tournaments/new/?after={event.code}").status_code == 403
    assert "login" in Client().post(f"{event.url}again/").url
    log_in(olga).get(f"{event.url}again/")
    assert not event.tournament.next_code


def test_a_guest_keeps_their_name_even_beside_an_account_that_has_it(olga, ann):
    event, phone = Event(live(), olga), Client()
    guests.join(phone, event, "Ann")
    new = again(event.join(ann).organise("end"))
    for browser in (log_in(ann), phone, phone):
        assert browser.post(f"{event.url}next/").url == new.url
    assert names_in(new) == names_in(event) == ["Ann (guest)", "ann"]


def test_a_name_that_a_newcomer_took_first_is_asked_for_again(olga):
    event, phone = Event(live(), olga), Client()
    guests.join(phone, event, "Sam")
    guests.join(Client(), again(event.organise("end")), "Sam")
    page = phone.post(f"{event.url}next/", follow=True).text
    assert "already called Sam" in page
    assert "Your name" in page


def test_one_who_left_is_only_offered_it_and_the_removed_are_not(event, ann, bob, cat):
    play.leave(code=event.code, player_id=ann.pk)
    event.organise("remove", entry_id=event.entry(bob).pk).organise("end")
    assert "data-by-itself" not in log_in(ann).get(event.url).text
    new = again(event)
    assert 'id="following"' not in log_in(bob).get(event.url).text
    for browser in (log_in(bob), log_in(cat), Client()):
        assert browser.post(f"{event.url}next/").url == new.url
    log_in(ann).get(f"{event.url}next/")
    assert names_in(new) == []
    form_on(log_in(ann), event.url, "Join the next one").send()
    assert names_in(new) == ["ann"]


def test_an_old_result_leads_to_the_newest_tournament(event, olga, ann):
    second = again(event.organise("end"))
    second.organiser = olga
    second.organise("end")
    assert "See its results" in log_in(ann).get(event.url).text
    third = again(second)
    form_on(log_in(ann), event.url, "Join the next one").send()
    assert names_in(third) == ["ann"]


def test_the_organiser_changes_the_settings_for_the_next_but_a_copy_brings_nobody(event, olga):
    event.organise("end")
    desk, button = log_in(olga), "Create the tournament"
    form_on(desk, f"/tournaments/new/?like={event.code}", button).send()
    assert (Tournament.objects.count(), event.tournament.next_code) == (2, "")
    first, stale = (form_on(desk, f"/tournaments/new/?after={event.code}", button) for _ in "12")
    first.send(hands="9", allows_rebuys="on")
    assert "its settings stand" in stale.send(hands="4", follow=True).text
    new = following(event).tournament
    assert (new.hands, new.allows_rebuys, Tournament.objects.count()) == (9, True, 3)
