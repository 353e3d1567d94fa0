"""A mode is one file, and the services do as it says."""

import subprocess
import sys
from dataclasses import replace
from shutil import copytree

import pytest

from tables.bank.models import LedgerEntry
from tables.engine.errors import RefusalError
from tables.engine.rules import STRIP
from tables.history.models.plays import Play
from tables.management.commands.audit import audit
from tables.play import modes
from tables.play.models.tables import TableKind
from tables.play.services import seating
from tests.helpers.playing import Game
from tests.server import ROOT


def test_every_kind_of_table_has_a_mode():
    assert [modes.mode_of(kind).key for kind in TableKind] == [*["real"] * 3, "demo", "real"]
    assert "demo" in modes.kinds_without("is_recorded")
    assert "own" not in modes.kinds_without("is_recorded")


def test_a_new_file_is_a_new_mode(tmp_path):
    folder = copytree(ROOT / "tables/play/modes", tmp_path / "tables/play/modes")
    (folder / "trial.py").write_text((folder / "demo.py").read_text().replace('"demo"', '"trial"'))
    script = "from tables.play.modes import mode_of; print(mode_of('trial').key)"
    command = [sys.executable, "-S", "-c", script]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "trial\n"


def test_a_mode_with_a_fair_shoe_and_pretend_money_needs_no_other_code(ann, bob, monkeypatch):
    trial = replace(modes.DEMO, key="trial", kinds=("trial",), cards_are_typed=False)
    monkeypatch.setitem(modes._BY_KIND, "trial", trial)
    seating.table_for(player=ann, rules=STRIP, mode=trial)
    game = Game.of(ann).bet().run_to_the_end()
    assert game.live.record.status == "settled"
    assert not Play.objects.exists()
    assert not LedgerEntry.objects.exclude(round=None).exists()
    with pytest.raises(RefusalError, match="seats only the person who opened it"):
        seating.sit_down(code=game.code, player=bob)
    assert audit() == []


@pytest.mark.parametrize("change", [{"money_is_pretend": True}, {"cards_are_typed": True}])
def test_a_mode_that_could_feed_the_leaderboard_unfairly_is_refused(change):
    with pytest.raises(ValueError, match="Mode real"):
        replace(modes.REAL, **change)
