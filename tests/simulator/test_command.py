import json
import os
import pty
import subprocess
import sys
import termios
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tables.simulator import SYSTEMS, compiling
from tests.server import ROOT


def simulate(line):
    out = StringIO()
    call_command("simulate", *line.split(), stdout=out)
    return out.getvalue()


def figures(line):
    found = json.loads(simulate(f"{line} --json"))
    assert found.pop("rounds_a_second") > 0
    return found


def test_the_json_is_the_same_for_a_seed_however_the_flags_are_typed():
    counting = "--rules strip --with decks=2 --seed 5 --count hilo --rounding nearest"
    one = figures(f"{counting} --rounds 1200000 --threads 1 --ramp -1:1,1:3,2:5")
    assert one == figures(f"{counting} --rounds 1.2M --threads 3 --ramp=+2:5;-1:1;1:3")
    assert (one["rounds"], one["plan"]["rules"]["decks"]) == (1_200_000, 2)
    assert one["standard_error"] == pytest.approx(one["standard_deviation"] / 1_200_000**0.5)
    assert one["mean"] > 0
    assert 1.5 < one["average_bet"] < 3


def test_the_report_leads_with_a_sentence_and_covers_the_bankroll():
    report = simulate("--rounds 5M --seed 1 --bankroll 50 --hours 2 --risk 10%")
    assert report.startswith("You lose about 0.")
    for words in ("Win an hour", "N0", "Trip risk of ruin", "Frequency", "Most players lose"):
        assert words in report


@pytest.mark.parametrize(
    "flags", ["", "--martingale", "--count zen --sit-out-below 9", "--boxes 3", "--count ko"]
)
def test_a_single_round_is_reported_without_a_claim(flags):
    assert simulate(f"--rounds 1 --bankroll 1 --hours 0.01 {flags}").startswith("Too few rounds")
    assert figures(f"--rounds 1 --bankroll 1 --hours 0.01 {flags}")["rounds"] == 1


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--rounds 0", "Simulate 1 to"),
        ("--rounds -5", "not a whole number"),
        ("--rounds 1.5", "not a whole number"),
        ("--rounds 1e20", "Simulate 1 to"),
        ("--threads 0", "1 to 256 threads"),
        ("--rules reno", "classic, casino, strip"),
        ("--with hole=no", "hole_card"),
        ("--count red7", "hilo, ko, hiopt1, hiopt2, omega2, zen, halves"),
        ("--count hilo --tags=-1,1,1,1,1,1,0,0,0,-1", "--count or --tags, not both"),
        ("--tags=-1,1,1", "That is 3 tags"),
        ("--tags=13,1,1,1,1,1,0,0,0,-1", "from −12 to"),
        ("--aces", "--aces needs a count"),
        ("--count hilo --aces", "would add nothing"),
        ("--count ko --with decks=100", "fewer decks"),
        ("--indices hard-16-10-stand:1", "Edited indices need a count"),
        ("--count hilo --indices hard-16-10-stand:1", "needs --deviations"),
        ("--count hilo --indices 16v10:1", "is not an index"),
        ("--boxes 0", "1 to 3 boxes, not 0"),
        ("--boxes 4 --martingale", "1 to 3 boxes, not 4"),
        ("--boxes 3 --others 5", "room for 4 other players, not 5"),
        ("--count hilo --ramp 1:1,2:2x2 --others 6", "room for 5 other players"),
        ("--boxes 2 --rules casino", "Casino rules let you bet on one box"),
        ("--boxes 3 --ramp 0:1x2", "other boxes than --boxes 3"),
        ("--goal 50", "--goal needs --bankroll"),
        ("--bankroll 9 --goal $50", "--goal in money needs --unit"),
        ("--bankroll 9 --goal 0", "above 0"),
        ("--confidence 50", "above 50%"),
        ("--ramp 0:1,2:4", "A ramp needs a count"),
        ("--deviations", "Deviations need a count"),
        ("--count hilo --ramp 0:1,2", "not a step"),
        ("--count hilo --martingale", "takes no count"),
        ("--count hilo --ramp 1:12", "1-12 for a spread"),
        ("--unit 5", "below the table's smallest"),
        ("--bankroll $5k", "needs --unit"),
        ("--others 7", "0 to 6 other players"),
        ("--hours 5", "--hours needs --bankroll"),
        ("--bankroll 9 --hours 5000", "100,000 rounds"),
        ("--bankroll 9 --risk 100", "below 100%"),
    ],
)
def test_bad_flags_are_refused_with_their_cause(flags, cause):
    with pytest.raises(CommandError, match=cause):
        simulate(flags)


def test_a_terminal_gets_a_progress_bar_and_no_data_folder_is_made(tmp_path):
    watching, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    done = subprocess.run(
        [sys.executable, "manage.py", "simulate", "--rounds", "1000", "--json"],
        cwd=ROOT,
        env={**os.environ, "BLACKJACK_DATA_DIR": str(tmp_path / "data")},
        stdout=subprocess.PIPE,
        stderr=terminal,
        check=True,
    )
    os.close(terminal)
    assert b"0%|" in os.read(watching, 4096)
    os.close(watching)
    assert json.loads(done.stdout)["rounds"] == 1000
    assert not (tmp_path / "data").exists()


def test_a_function_compiles_where_no_cache_can_be_written():
    # Code with no source file has nowhere to keep a cache, as in a read-only install.
    assert compiling.compiled(eval("lambda n: n + 1"))(1) == 2


def test_a_ramp_is_held_to_the_rules_limits():
    counting = "--count hilo --rounds 1M --seed 1 --ramp"
    assert figures(f"{counting} 1:1,3:500")["mean"] == figures(f"{counting} 1:1,3:100")["mean"]
    assert figures(f"{counting} 1:1,3:500 --with max_bet=none")["average_bet"] > 30
    report = " ".join(simulate(f"{counting} 1:$25,3:$5k").split())
    assert "+2 or less: $25; +3 or more: $1,000. The ramp's $5,000 is cut to" in report


def test_a_unit_puts_the_martingale_and_the_bankroll_in_money():
    found = figures("--martingale --unit €50 --bankroll €10k --hours 0.1 --rounds 1000")
    assert (found["unit"], found["trip"]["bankroll"]) == (50, 200)
    assert found["plan"]["martingale_limit"] == 20


def test_a_seed_with_one_box_gives_the_result_of_earlier_releases():
    found = figures("--count zen --ramp 1-12 --deviations 18 --others 2 --rounds 600k --seed 4")
    assert (found["mean"], found["standard_deviation"]) == pytest.approx(
        (0.013321666666666667, 2.891489961916501), rel=1e-12
    )


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_counts_tags_give_the_same_result_as_its_name(key):
    tags, rest = ",".join(map(str, SYSTEMS[key].tags)), "--ramp 1-8 --rounds 100k --seed 2"
    named = figures(f"--count {key} {rest}")
    assert figures(f"--tags={tags} {rest}") == figures(f"--tags {tags} {rest}") == named
    assert named["average_bet"] > 1.2


def test_boxes_are_for_flat_bets_and_for_the_steps_that_name_none():
    flat = figures("--boxes 2 --rounds 100k")
    assert (flat["average_bet"], flat["plan"]["boxes"], flat["plan"]["count"]) == (2, 2, None)
    plan = figures("--boxes 2 --count hilo --ramp 0:1x1,2:3,4:5x3 --rounds 1")["plan"]
    assert plan["ramp"] == "0:1,2:3x2,4:5x3"


def test_the_json_ranks_a_game_with_or_without_a_bankroll():
    losing = figures("--rounds 5M --seed 1 --confidence 90")
    assert (losing["score"], losing["hours_to_be_ahead"]) == (None, None)
    assert losing["desirability"] == 1000 * losing["mean"] / losing["standard_deviation"] < 0
    counting = "--count halves --ramp 1-12 --rounds 5M --seed 1 --confidence 97.72% --pace 50"
    plain, funded = figures(counting), figures(f"{counting} --unit 10 --bankroll $9k --goal $2k")
    assert plain["score"] == funded["score"] == pytest.approx(plain["desirability"] ** 2)
    assert plain["hours_to_be_ahead"] == funded["hours_to_be_ahead"]
    assert plain["hours_to_be_ahead"] == pytest.approx(4 * plain["n0"] / 50, rel=2e-3)
    assert funded["goal"] == 200
    assert 1 - funded["lifetime_risk"] < funded["goal_chance"] < 1


def test_the_report_names_the_count_that_is_bet_by_and_the_boxes():
    report = " ".join(simulate("--count ko --ramp=-5:1,-4:3x2 --rounds 100k --bankroll 99").split())
    assert "by running count. −5 or less: 1 unit; −4 or more: 2 boxes of 3 units." in report
    assert "KO running count Frequency" in report
    assert "true count" not in report
    for words in ("SCORE", "Desirability index", "Chance of the goal", "Hours to be ahead"):
        assert words in report
    aces = " ".join(simulate("--tags=0,1,1,1,1,0,0,0,0,-1 --aces --rounds 1000").split())
    assert "counting by the tags 0 +1 +1 +1 +1 0 0 0 0 −1 with an ace side count" in aces


def test_an_edited_index_is_played_and_one_that_the_player_lacks_is_named():
    counting, errors = "--count hilo --rounds 500k --seed 1 --deviations 18", StringIO()
    always = figures(f"{counting} --indices insurance-0-1-insure:-50")
    assert always["mean"] < figures(counting)["mean"] - 0.002
    edits = "--indices=hard-16-10-stand:off,hard-5-5-stand:2"
    call_command("simulate", *counting.split(), edits, stdout=StringIO(), stderr=errors)
    assert errors.getvalue() == "Not among this player's indices, so left out: hard-5-5-stand.\n"


def test_a_later_run_neither_solves_nor_compiles(tmp_path):
    script = (
        "import sys; from tables.simulator import *; from tables.simulator import lookup_tables\n"
        "if sys.argv[1:]: lookup_tables.compute_chart = None\n"
        "print(simulate(Plan(), 1000, seed=1).mean, 'numba.np.linalg' in sys.modules)"
    )
    env = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    first, later = (
        subprocess.check_output([sys.executable, "-c", script, *more], cwd=ROOT, env=env).split()
        for more in ([], ["later"])
    )
    assert (first[1], later) == (b"True", [first[0], b"False"])


def test_shorthand_and_a_spread_are_shown_as_they_were_read():
    report = " ".join(simulate("--rules S17 5/6 --count Hi-Lo --ramp 1-12 --rounds 1000").split())
    assert "dealer stands on soft 17" in report
    assert "Shuffled once 83% is dealt" in report
    assert "+1 or less: 1 unit; +2: 3 units; +3: 6 units; +4: 9 units; +5 or more: 12" in report


def test_the_report_says_what_with_changed():
    changes = "--with double_after_split=no --with max_bet=500"
    report = " ".join(simulate(f"{changes} --rounds 1000").split())
    assert "no double after a split" in report
    assert "The table takes 10 chips to 500 chips" in report
