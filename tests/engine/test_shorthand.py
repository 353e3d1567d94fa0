"""Rules, penetration and amounts as people type them."""

import doctest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.engine import parsing, shorthand, variations
from tables.engine.describe import in_words
from tables.engine.errors import RefusalError
from tables.engine.parsing import parse_amount, parse_money, parse_penetration
from tables.engine.rules import NAMED_RULES, STRIP, VEGAS
from tables.engine.shorthand import near_miss, parse_rules
from tables.engine.variations import vary


@pytest.mark.parametrize("module", [parsing, shorthand, variations])
def test_the_examples_in_docstrings_run(module):
    failed, tried = doctest.testmod(module)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("6D H17 DAS LS RSA", "dealer_hits_soft_17=yes resplit_aces=yes"),
        ("S17", ""),
        ("ENHC", "hole_card=no"),
        ("NDAS", "double_after_split=no"),
        ("no DAS, NS", "double_after_split=no surrender=no"),
        ("ES10", "early_surrender=not_ace"),
        ("ES", "early_surrender=any"),
        ("D10", "double_on=ten_to_eleven"),
        ("10D D9-11", "decks=10 double_on=nine_to_eleven"),
        ("75% pen", "penetration=75"),
        ("pen 80 8 decks", "penetration=80 decks=8"),
        ("h17/8d/5/6", "dealer_hits_soft_17=yes decks=8 penetration=83"),
        ("DD, 0.65 pen; BJ 6:5", "decks=2 penetration=65 blackjack_pays=6:5"),
        (
            "２Ｄ\u00a0HSA SP2 CSM",
            "decks=2 split_aces_one_card=no max_hands=2 shuffle_point=every_round",
        ),
        ("8D max_bet=5,000 insurance=false", "decks=8 max_bet=5000 insurance=no"),
    ],
)
def test_shorthand_changes_only_what_it_names(text, changes):
    assert parse_rules(text).rules == vary(STRIP, changes.split())


def test_shorthand_may_vary_a_named_rule_set():
    assert parse_rules("Las Vegas 8D").rules == VEGAS.adjusted(decks=8)
    for rules in NAMED_RULES.values():
        assert parse_rules(rules.key.upper()).rules == parse_rules(rules.name).rules == rules


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No rules were given"),
        ("6D H18", '"H18" is not a rule set or a rule'),
        ("6D 75", '"75" is not a rule set or a rule'),
        ("H17 S17", '"H17" and "S17" disagree'),
        ("LS ES10", '"LS" and "ES10" disagree'),
        ("NS ES10", '"NS" and "ES10" disagree'),
        ("CSM 75% pen", '"CSM" and "75% pen" disagree'),
        ("vegas london", "names 2 rule sets"),
        ("0D", "1 to 100"),
        ("95% pen", "50 to 90"),
        ("2:1", "Choose from: 3 to 2"),
        ("H17 " * 200, "too long"),
    ],
)
def test_wrong_shorthand_names_its_cause(text, cause):
    with pytest.raises(RefusalError, match=cause):
        parse_rules(text)


@given(st.lists(st.sampled_from([*"0156/%:=., &\\İ\0", "d", "pen", "es", "h17", "rules", "decks"])))
def test_any_text_gives_rules_or_a_message(parts):
    try:
        words = in_words(parse_rules("".join(parts)).rules)
    except RefusalError as refusal:
        words = str(refusal)
    assert (words.isprintable(), words[-1]) == (True, ".")


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("surrender=late", "surrender=yes"),
        ("surrender=Early", "early_surrender=any"),
        ("surrender=FALSE", "surrender=no"),
        ("double_on=9-11", "double_on=nine_to_eleven"),
        ("double_on=10–11", "double_on=ten_to_eleven"),
        ("resplit_aces=true", "resplit_aces=yes"),
        ("max_bet=£5k", "max_bet=5000"),
    ],
)
def test_a_value_may_be_typed_in_other_words(typed, usual):
    assert vary(STRIP, [typed]) == vary(STRIP, [usual])


def test_a_late_surrender_is_not_also_early():
    with pytest.raises(RefusalError, match="surrender=late needs early_surrender=no"):
        vary(STRIP, ["surrender=late", "early_surrender=any"])


@pytest.mark.parametrize("text", ["0.75%", "1.5/6", "5/0", "6/6", "49.9", "1", "7 5", "75/"])
def test_a_penetration_that_is_no_part_of_the_shoe_dealt_is_refused(text):
    with pytest.raises(RefusalError, match="50 to 90 percent dealt"):
        parse_penetration(text)


@pytest.mark.parametrize(
    ("text", "amount"),
    [("10k", 10_000), ("£25", 25), ("€500", 500), ("500 €", 500), ("$1.5K", 1500), ("￡2m", 2e6)],
)
def test_an_amount_may_have_any_money_sign_and_a_k(text, amount):
    assert parse_amount(text) == parse_money(text) == amount


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("€1.000", "two things"),
        ("1.2345k", "not a whole number"),
        ("£25€", "not an amount"),
        ("k", "not an amount"),
        ("9" * 13 + "k", "too large"),
    ],
)
def test_a_doubtful_amount_is_refused(text, cause):
    with pytest.raises(RefusalError, match=cause):
        parse_amount(text)


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("h17", "dealer_hits_soft_17=yes"),
        ("hits_soft_17", "dealer_hits_soft_17=yes"),
        ("DAS", "double_after_split=yes"),
        ("deck", "decks"),
        ("num_decks", "decks"),
        ("surender", "surrender=yes"),
        ("late_surrender", "surrender=yes"),
        ("pen", "penetration"),
        ("resplit", "resplit_aces=yes"),
        ("payout", "blackjack_pays"),
        ("rule", "rules"),
    ],
)
def test_a_near_miss_is_given_the_right_name(name, meant):
    assert f"Use {meant}" in near_miss(name)


@pytest.mark.parametrize("name", ["utm_source", "utm_rules", "fbclid", "ref", "_", "", "1234", "s"])
def test_an_unrelated_name_is_no_near_miss(name):
    assert near_miss(name) is None


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("Vegas Strip", STRIP),
        ("Strip", STRIP),
        ("Las Vegas Strip", STRIP),
        ("Downtown Vegas", VEGAS),
        ("Las Vegas", VEGAS),
        ("vegas", VEGAS),
    ],
)
def test_a_game_is_read_by_its_name_its_old_name_or_its_key(name, rules):
    assert parse_rules(name).rules == parse_rules(name.upper().replace(" ", "-")).rules == rules
    assert parse_rules(f"{name} 8D").rules == rules.adjusted(decks=8)


def test_an_adjusted_game_is_titled_after_the_nearest_and_still_named_custom():
    adjusted = parse_rules("London 8D").rules
    assert (adjusted.title, adjusted.name) == ("Adjusted London", "Custom")


@pytest.mark.parametrize("typed", ["London LS", "Downtown Vegas S17", "European DOA 8D"])
def test_bet_limits_never_change_an_adjusted_games_title(typed):
    rules = parse_rules(typed).rules
    assert rules.adjusted(min_bet=10, max_bet=1000, bet_step=10).title == rules.title
