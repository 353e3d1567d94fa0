import io
import json

import pytest
from django.core.management import CommandError, call_command

from tables.management.commands.verify import Command
from tests.terminal.playing import manage
from tests.terminal.receipts import HONEST


@pytest.fixture
def path(tmp_path):
    return tmp_path / "receipt.json"


def verify(path):
    output = io.StringIO()
    call_command(Command(), str(path), stdout=output)
    return output.getvalue()


def test_an_honest_receipt_exits_0_with_no_settings_or_data(path, tmp_path):
    path.write_text(json.dumps(HONEST))
    run = manage("verify", path, BLACKJACK_DATA_DIR=str(tmp_path), DATABASE_URL="none")
    assert (run.returncode, run.stderr) == (0, b"")
    assert b"104 from 2 decks" in run.stdout
    assert list(tmp_path.iterdir()) == [path]


def test_a_changed_card_exits_1_with_what_differs(path):
    path.write_text(json.dumps(HONEST | {"dealt": "6H KS"}))
    run = manage("verify", path)
    assert run.returncode == 1
    assert run.stdout == b"Card 2 was dealt as KS, but the seeds give KD.\n"
    assert b"The receipt does not hold." in run.stderr


def test_a_missing_file_exits_1_with_one_line(path):
    run = manage("verify", path)
    assert run.returncode == 1
    assert run.stderr.decode() == f"CommandError: Can't read {path}: No such file or directory.\n"


def test_a_receipt_with_no_cards_holds_and_says_so(path):
    path.write_text(json.dumps(HONEST | {"dealt": ""}))
    assert verify(path).endswith("It lists no cards as dealt.\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_saved_on_windows_holds(path, encoding):
    path.write_text(json.dumps(HONEST, indent=2), encoding, newline="\r\n")
    assert verify(path).startswith("The receipt holds.")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "can't be read as JSON"),
        (b'{"version": 1,', "line 1 column"),
        (b"\x89PNG\xff", "can't be read as JSON"),
        (b"[" * 100_000, "can't be read as JSON"),
        (b"9" * 100_000, "can't be read as JSON"),
        (b" " * 2_000_000, "over a megabyte"),
        (b"[]", "must be a JSON object"),
        (b'{"version": 1}', "has no decks, commitment"),
    ],
    ids=lambda value: str(value[:12]),
)
def test_a_malformed_file_is_refused_with_the_cause(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(CommandError, match=cause):
        verify(path)
