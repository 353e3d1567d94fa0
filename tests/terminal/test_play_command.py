import io
import os
import pty
import re
import shlex
import signal
import subprocess
from pathlib import Path

import pytest

from tests.terminal.playing import MANAGE, classic, environment, manage, talk, typed

TRANSCRIPTS = [
    ("classic", "d 20;p;d;s;i;q", "8S 10H 8D 9C 3H KD 10S"),
    ("casino", "e;Sam;50;6S;QC;5H;QS;h;6H;s;n", ""),
]


def transcript(rules):
    text = (Path(__file__).parent / "transcripts" / f"{rules}.txt").read_text()
    command, output = text.split("\n", 1)
    return shlex.split(command)[3:], output


def start(*arguments, env=None, **streams):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [*MANAGE, "play", *arguments], env=env or environment(), **pipes | streams
    )


def on_a_terminal(*arguments, **changes):
    screen, terminal = pty.openpty()
    env = environment(**changes)
    with start("classic", *arguments, env=env, stdin=terminal, stdout=terminal) as game:
        os.write(screen, b"d 20\nq\n")
        assert game.wait(60) == 0
    os.write(terminal, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    return shown.decode()


@pytest.mark.parametrize(("rules", "answers", "cards"), TRANSCRIPTS)
def test_the_transcripts_in_the_rules_hold_to_the_letter(rules, answers, cards):
    assert talk(rules, io.StringIO(typed(answers)), cards) == transcript(rules)[1]


@pytest.mark.parametrize(("rules", "answers", "cards"), TRANSCRIPTS)
def test_the_command_prints_them_with_no_settings_or_data(rules, answers, cards, tmp_path):
    arguments, output = transcript(rules)
    saved_on_windows = typed(answers).replace("\n", "\r\n").encode("utf-8-sig")
    run = manage(
        *arguments, stdin=saved_on_windows, BLACKJACK_DATA_DIR=str(tmp_path), DATABASE_URL="none"
    )
    assert (run.returncode, run.stdout.decode(), run.stderr) == (0, output, b"")
    assert not list(tmp_path.iterdir())


def test_the_bankroll_and_the_seed_reach_the_game():
    run = manage("play", "Classic", "--bankroll", "$2,000", "--seed", "é", stdin=b"d\ns\ni")
    assert run.stdout.decode() == classic("d;s;i", bankroll=2000, seed="é")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["poker"], '"poker" is not a rule set'),
        (["casino", "--cards", "AS 1X"], '"1X" is not a card'),
        (["strip", "--bankroll", "-5"], '"-5" is negative'),
    ],
)
def test_a_wrong_option_is_named_before_the_game_starts(arguments, cause):
    run = manage("play", *arguments)
    assert (run.returncode, run.stdout) == (2, b"")
    assert cause in run.stderr.decode()


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_undecodable_bytes_and_escapes_are_refused_like_any_wrong_command(encoding):
    run = manage("play", "classic", stdin=b"\xff\xfe\n\x1b[2J\ni\n", PYTHONIOENCODING=encoding)
    assert (run.returncode, run.stderr) == (0, b"")
    assert run.stdout.count(b"is not a choice here") == 2
    assert b"Hands played: 0" in run.stdout
    assert b"\x1b" not in run.stdout


def test_ctrl_c_ends_the_game_politely():
    # A test run in the background inherits an ignored SIGINT, which a keyboard's shell never does.
    with start("casino", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as game:
        assert game.stdout.read1().startswith(b"Do you wish")
        game.send_signal(signal.SIGINT)
        assert game.wait(60) == 0
        assert game.stdout.read().endswith(b"\nGoodbye.\n")
        assert game.stderr.read() == b""


def test_a_closed_pipe_ends_the_game_quietly():
    with start("classic") as game:
        game.stdout.close()
        assert game.wait(60) == 0
        assert game.stderr.read() == b""


def test_a_terminal_gets_colour_and_no_second_echo():
    shown = on_a_terminal("--cards", "AH 9S KS 9C")
    assert "\x1b[31mAH\x1b[0m KS (blackjack) \x1b[32mwins" in shown
    assert len(re.findall("d 20", shown)) == 1


@pytest.mark.parametrize(
    ("arguments", "changes"),
    [([], {"NO_COLOR": "1"}), ([], {"TERM": "dumb"}), (["--no-color"], {})],
)
def test_colour_can_be_turned_off(arguments, changes):
    shown = on_a_terminal("--cards", "AH 9S KS 9C", *arguments, **changes)
    assert "AH KS (blackjack) wins" in shown
    assert "\x1b" not in shown
