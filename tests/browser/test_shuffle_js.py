import hashlib
import hmac
from pathlib import Path

import pytest

from tables.engine.errors import RefusalError
from tables.engine.receipt import Receipt
from tables.engine.shuffle import fair_shuffle
from tests.cases import read_cases
from tests.terminal.receipts import HONEST, MALFORMED, TAMPERED, receipt_of

SCRIPTS = Path(__file__).parents[2] / "tables" / "static" / "tables" / "js"
# Every request is answered by `page.route`. A name other than localhost makes it plain http.
ORIGIN = "http://blackjack.test"


@pytest.fixture
def call(page):
    page.route("**/*", lambda route: route.fulfill(content_type="text/html", body="<p>Verify"))
    for name in ("shuffle.js", "sha256.js"):
        page.route(f"**/{name}", lambda route, _, name=name: route.fulfill(path=SCRIPTS / name))
    page.goto(ORIGIN)
    assert page.evaluate("crypto.subtle === undefined")
    script = "async ([name, values]) => (await import('/shuffle.js'))[name](...values)"
    return lambda name, *values: page.evaluate(script, [name, list(values)])


def python_differences(receipt):
    try:
        return Receipt.from_json(receipt).differences()
    except RefusalError as refusal:
        return [str(refusal)]


def test_each_reference_shoe_is_reproduced_and_its_receipt_holds(call):
    for case in read_cases("shuffles.jsonl"):
        shoe = call("fairShuffle", case["server_seed"], case["player_seeds"], case["decks"])
        assert shoe == case["cards"].split()
        assert call("commitment", case["server_seed"]) == case["commitment"]
        assert call("differences", receipt_of(case)) == []
        assert call("differences", receipt_of(case) | {"dealt": ""}) == []


# With r312, one word falls in the last, partial run and has to be passed over.
@pytest.mark.parametrize("seeds", [["r312"], [letter * 64 for letter in "abcdefg"]])
def test_the_largest_shoe_matches_the_engine(call, seeds):
    expected = [str(card) for card in fair_shuffle(bytes(32), seeds, 100)]
    assert call("fairShuffle", "00" * 32, seeds, 100) == expected


def test_a_changed_receipt_gets_the_engines_sentences(call):
    for change, sentence in TAMPERED:
        found = call("differences", HONEST | change)
        assert sentence in " ".join(found)
        assert found == python_differences(HONEST | change)


def test_a_malformed_receipt_gets_the_engines_sentence(call):
    for receipt in [None, [], "text", {}, *(HONEST | {field: bad} for field, bad in MALFORMED)]:
        (sentence,) = call("differences", receipt)
        assert [sentence] == python_differences(receipt)


def test_hex_may_be_in_capitals(call):
    capitals = {name: HONEST[name].upper() for name in ("commitment", "server_seed")}
    assert call("differences", HONEST | capitals) == []


def test_the_hashes_match_pythons_at_every_length_across_three_blocks(call, page):
    messages = [bytes(range(255, 255 - length, -1)) for length in range(200)]
    digests = page.evaluate(
        """async (messages) => {
            const { sha256, hmacSha256 } = await import("/sha256.js");
            return messages.map((message) => Uint8Array.from(message))
                .map((bytes) => [...sha256(bytes), ...hmacSha256(bytes, bytes)]);
        }""",
        [list(message) for message in messages],
    )
    assert [bytes(digest) for digest in digests] == [
        hashlib.sha256(message).digest() + hmac.digest(message, message, "sha256")
        for message in messages
    ]
