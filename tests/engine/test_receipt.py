import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.engine.errors import RefusalError
from tables.engine.receipt import Receipt
from tests.cases import read_cases
from tests.terminal.receipts import HONEST, MALFORMED, TAMPERED, receipt_of

ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)


@pytest.mark.parametrize("case", read_cases("shuffles.jsonl"), ids=lambda case: case["decks"])
def test_each_reference_shoe_holds_and_is_written_back_as_it_came(case):
    receipt = Receipt.from_json(receipt_of(case))
    assert receipt.differences() == []
    assert json.loads(json.dumps(receipt.to_json())) == receipt_of(case)


@pytest.mark.parametrize("dealt", ["", "6H", "6H KD 5C"])
def test_a_shoe_that_was_not_dealt_to_its_end_holds(dealt):
    assert Receipt.from_json(HONEST | {"dealt": dealt}).differences() == []


def test_hex_may_be_in_capitals():
    capitals = {name: HONEST[name].upper() for name in ("commitment", "server_seed")}
    assert Receipt.from_json(HONEST | capitals) == Receipt.from_json(HONEST)


@pytest.mark.parametrize(("change", "sentence"), TAMPERED)
def test_a_changed_receipt_says_what_differs(change, sentence):
    assert sentence in " ".join(Receipt.from_json(HONEST | change).differences())


def test_whole_numbers_may_have_a_point_as_in_the_browser():
    assert Receipt.from_json(HONEST | {"version": 1.0, "decks": 2.0}).differences() == []


def test_seven_seeds_are_not_too_many():
    seven = {"player_seeds": list("abcdefg"), "dealt": ""}
    assert Receipt.from_json(HONEST | seven).differences() == []


def test_a_wholly_different_shoe_lists_five_cards_and_counts_the_rest():
    differences = Receipt.from_json(HONEST | {"player_seeds": []}).differences()
    assert [line.split()[0] for line in differences] == ["Card"] * 5 + ["In"]


@pytest.mark.parametrize(("field", "value"), MALFORMED)
def test_a_malformed_field_is_named(field, value):
    with pytest.raises(RefusalError, match=f"The receipt's {field} must be"):
        Receipt.from_json(HONEST | {field: value})


@pytest.mark.parametrize("field", HONEST)
def test_a_missing_field_is_named(field):
    with pytest.raises(RefusalError, match=f"has no {field}"):
        Receipt.from_json({name: value for name, value in HONEST.items() if name != field})


@given(st.sampled_from(list(HONEST)), ANY_JSON, st.booleans())
def test_any_json_gives_a_receipt_that_can_be_checked_or_a_refusal(field, value, alone):
    try:
        sentences = Receipt.from_json(value if alone else HONEST | {field: value}).differences()
    except RefusalError as refusal:
        sentences = [str(refusal)]
    assert all(sentence.endswith(".") and sentence.isprintable() for sentence in sentences)
