import io
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command

from tables.bots.models import BotToken
from tests.helpers.bots import new_bot
from tests.helpers.guests import arrive
from tests.helpers.playing import PASSWORD

NEW = "another felt 22"


def change(name, *typed):
    with patch("tables.management.commands.changepassword.getpass", side_effect=typed):
        call_command("changepassword", name, stdout=io.StringIO())


def test_a_new_password_lifts_the_lock_and_revokes_the_bots_tokens(client, ann):
    new_bot(ann)
    for _ in range(5):
        locked = client.post("/accounts/login/", {"username": "ann", "password": "wrong"})
    assert locked.status_code == 429
    change("ANN", NEW, NEW)
    assert not BotToken.objects.exists()
    assert client.post("/accounts/login/", {"username": "ann", "password": NEW}).status_code == 302


def test_a_guest_a_stranger_and_a_bad_password_are_refused(client, ann, charts):
    for name, typed, why in [
        (arrive(client).username, [], "No account"),
        ("nobody", [], "No account"),
        ("ann", [NEW, "other"], "match"),
        ("ann", ["x", "x"], "too short"),
    ]:
        with pytest.raises(CommandError, match=why):
            change(name, *typed)
    ann.refresh_from_db()
    assert ann.check_password(PASSWORD)
