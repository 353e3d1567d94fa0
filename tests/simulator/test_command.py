import json
import os
import pty
import subprocess
import sys
import termios
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tables.simulator import compiling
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


@pytest.mark.parametrize("flags", ["", "--martingale", "--count zen --sit-out-below 9"])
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
        ("--count ko", "hilo, hiopt2, omega2, zen"),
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


def test_shorthand_and_a_spread_are_shown_as_they_were_read():
    report = " ".join(simulate("--rules S17 5/6 --count Hi-Lo --ramp 1-12 --rounds 1000").split())
    assert "dealer stands on soft 17" in report
    assert "Shuffled once 83% is dealt" in report
    assert "+1 or less: 1 unit; +2: 3 units; +3: 6 units; +4: 9 units; +5 or more: 12" in report
