import pytest

from tests.terminal.playing import casino, classic, lines

NO_ACE = "The shoe holds no AS: every one has been dealt."


def demo(answers, cards="", **options):
    return casino(f"50;{answers}", cards, mode="e", **options)


def test_a_list_ahead_is_dealt_without_more_questions_into_the_next_round():
    output = demo("6s, qc, 5♥, QS t♦ 2C;h;s;y;50")
    assert lines("Dealer's cards: [20] QC QS", "Your cards: [21] 6S 5H 10D") in output
    assert output.count("Card for you?") == 1
    assert lines("Your bet: $50", "Card for the dealer? ") in output


def test_the_dealers_draws_are_asked_for():
    assert lines("Card for the dealer? 9D", "Dealer's cards: [21] KH 2H 9D") in demo(
        "KS KH 9S 2H;s;9D"
    )


def test_a_card_that_the_shoe_no_longer_holds_is_refused_with_its_list():
    output = demo("AS;AS 2C 3C;KH;5S;9H")
    assert lines(f"{NO_ACE} Type another card.", "Card for the dealer? KH") in output
    assert lines("Dealer's cards: [?] XX 9H", "Your cards: [16] AS 5S") in output


def test_a_refused_card_further_down_a_list_is_replaced_and_the_rest_is_kept():
    assert lines(
        f"{NO_ACE} Type another card. The rest of your list will follow it.",
        "Card for the dealer? KH",
        "Dealer's cards: [?] XX 9H",
        "Your cards: [16] AS 5S",
    ) in demo("AS AS 5S 9H;KH")


@pytest.mark.parametrize(
    ("text", "cause"), [("", "No card was given."), ("2C 1X", '"1X" is not a card.')]
)
def test_what_is_not_a_card_deals_nothing(text, cause):
    output = demo(f"{text};2C KH 5S 9H")
    assert cause in output
    assert "Your cards: [7] 2C 5S" in output


def test_a_bare_rank_takes_each_suit_that_is_left_and_then_no_more():
    output = demo("7;7;7;7;h;7;2;s;3")
    assert "The shoe holds no 7:" in output
    assert all(f"7{suit}" in output for suit in "CDHS")


@pytest.mark.parametrize("seed", "abcd")
def test_a_bare_rank_leaves_the_suits_that_are_named_later(seed):
    assert "Hand 1: 7S 7D (14)" in classic("s 1;d", "7 7C 7D 7H", seed=seed)


def test_stacked_cards_come_first_in_demo_mode_too():
    output = demo("9H", cards="KS KH 5S")
    assert lines("Your bet: $50", "Card for the dealer? 9H", "Dealer's cards: [?] XX 9H") in output


def test_a_stacked_card_that_the_shoe_no_longer_holds_is_skipped():
    assert lines(
        f"{NO_ACE} That card is skipped.", "Dealer's cards: [?] XX 9H", "Your cards: [16] AS 5S"
    ) in casino("50", "AS AS KH 5S 9H")


def test_after_the_stacked_cards_the_shoe_deals():
    output = classic("d;s;i", "KS KH QS")
    assert "Hand 1: KS QS (20)" in output
    assert "Hands played: 1" in output


def test_a_seed_repeats_every_shuffle_and_each_shuffle_is_new():
    answers = "d;s;s;" * 6
    output = classic(answers, seed="")
    assert output == classic(answers, seed="")
    assert output != classic(answers, seed="other")
    assert len({line for line in output.splitlines() if line.startswith("Dealer: XX")}) > 1
    assert classic(answers, seed=None) != classic(answers, seed=None)
