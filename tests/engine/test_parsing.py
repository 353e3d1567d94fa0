import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.engine import parsing
from tables.engine.cards import DECK, CardChoice
from tables.engine.errors import RefusalError
from tables.engine.parsing import parse_amount, parse_cards, parse_command, parse_decks

MEGABYTE = 2**20
ANY_TEXT = st.text(st.characters(exclude_categories=())) | st.text("0123456789$,.- aTjqKsH♠\r\n")
PADDING = st.text(" \t\r\n\u00a0\ufeff\u200b", max_size=3)
SOUND = {
    parse_amount: lambda amount: type(amount) is int and 0 <= amount < 10**parsing.MAX_DIGITS,
    parse_decks: lambda decks: 1 <= decks <= 100,
    parse_cards: lambda choices: all(isinstance(choice, CardChoice) for choice in choices),
    parse_command: lambda command: command.argument == command.argument.strip(),
}


def reading(parse, text):
    try:
        return parse(text)
    except RefusalError as refusal:
        return str(refusal)


def assert_value_or_clear_message(parse, text):
    result = reading(parse, text)
    if isinstance(result, str):
        assert result.isprintable()
        assert result.endswith(".")
        assert len(result) < 160
        assert any(allowed in result for allowed in ("Type ", "Choose ", "at most "))
    else:
        assert SOUND[parse](result)


@pytest.mark.parametrize("parse", SOUND)
@given(text=ANY_TEXT)
def test_any_text_gives_a_value_or_a_clear_message(parse, text):
    assert_value_or_clear_message(parse, text)


@pytest.mark.parametrize("parse", SOUND)
@pytest.mark.parametrize("end", ["", "x"])
@pytest.mark.parametrize("unit", ["9", "0", ",000", ".0", " ", "AS ", ",", "$", "a", "\0", "٣"])
def test_so_does_a_megabyte(parse, unit, end):
    assert_value_or_clear_message(parse, "1" + unit * (MEGABYTE // len(unit)) + end)


@pytest.mark.parametrize("parse", SOUND)
@given(text=ANY_TEXT, before=PADDING, after=PADDING)
def test_spaces_and_line_ends_around_input_never_matter(parse, text, before, after):
    assert reading(parse, before + text + after) == reading(parse, text)


@given(
    st.integers(0, 10**parsing.MAX_DIGITS - 1),
    st.sampled_from(
        ["{}", "${}", "{}.00", "{:,}", "${:,}.00", "$ {}", "00{}", "{}.0", "{}$", "{:,} $"]
    ),
)
def test_an_amount_reads_the_same_in_every_allowed_form(amount, form):
    assert parse_amount(form.format(amount)) == amount


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No amount"),
        ("-5", "negative"),
        ("-$5", "negative"),
        ("12.50", "not a whole number"),
        ("1.000", "could mean two things"),
        ("9" * 16, "too large"),
        *(
            (text, "not an amount")
            for text in ("ten", "1e3", "1_000", "1,00", "5 0", "$5$", "1,000 000", "²", "nan")
        ),
    ],
)
def test_a_wrong_amount_names_its_cause(text, cause):
    assert cause in reading(parse_amount, text)


@pytest.mark.parametrize("card", DECK, ids=str)
def test_a_card_reads_the_same_in_every_allowed_form(card):
    for rank in (card.rank, card.rank.replace("10", "T")):
        assert parse_cards(rank.lower()) == [CardChoice(card.rank)]
        for suit in (card.suit, card.suit.lower(), card.suit.symbol, card.suit.symbol + "\ufe0f"):
            assert parse_cards(rank + suit) == [CardChoice(*card)]
            assert parse_cards(rank.lower() + suit) == [CardChoice(*card)]


@given(st.lists(st.sampled_from(DECK)), st.sampled_from([" ", ",", ", ", " , ", "\t", "\r\n"]))
def test_a_list_of_cards_may_use_spaces_or_commas(cards, separator):
    assert parse_cards(separator.join(map(str, cards))) == [CardChoice(*card) for card in cards]


@pytest.mark.parametrize("text", ["1", "11H", "S", "♠", "AX", "XX", "SA", "ASKX", "16"])
def test_a_wrong_card_in_a_list_is_named(text):
    assert reading(parse_cards, f"AS {text} KD").startswith(f'"{text}" is not a card.')


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("A7", "A 7"),
        ("T6", "10 6"),
        ("88", "8 8"),
        ("22", "2 2"),
        ("106", "10 6"),
        ("1010", "10 10"),
        ("AhKd", "AH KD"),
        ("8♠8♦", "8S 8D"),
        ("10-6", "10 6"),
        ("a + 7", "A 7"),
        ("１０，６", "10 6"),
        ("A23 kq", "A 2 3 K Q"),
    ],
)
def test_cards_may_be_run_together_or_joined(text, cards):
    assert " ".join(map(str, parse_cards(text))) == cards


@pytest.mark.parametrize("text", ["16", "soft 18", "Hard 9", "hard12", "21", "11", "１６"])
def test_a_total_is_told_to_name_the_cards(text):
    assert "is a total, so name the cards" in reading(parse_cards, text)


@pytest.mark.parametrize("text", ["1 000", "1\u00a0000", "1\u202f000 $", "１，０００", "＄1000"])
def test_a_thousand_may_be_typed_as_any_keyboard_does(text):
    assert parse_amount(text) == 1000


def test_a_list_may_be_as_long_as_the_largest_shoe_and_no_longer():
    assert len(parse_cards("A " * 5200)) == 5200
    assert "too many cards" in reading(parse_cards, "A " * 5201)


def test_decks_are_1_to_100():
    assert [parse_decks(text) for text in ("1", " 100 ")] == [1, 100]
    for text in ("", "0", "101", "-1", "2.5", "two"):
        assert reading(parse_decks, text).endswith("Choose 1 to 100.")


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("D 20", ("d", "20")),
        ("d20", ("d", "20")),
        ("d  $1,000\r\n", ("d", "$1,000")),
        ("Split", ("split", "")),
        ("?", ("?", "")),
        ("", ("", "")),
    ],
)
def test_a_command_is_split_from_its_argument(text, command):
    assert parse_command(text) == command
