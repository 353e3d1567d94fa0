import pytest

from tests.terminal.playing import classic, lines, standing_rounds

PROMPT = "Enter command (s, d, i, q, ?) > "


@pytest.mark.parametrize(
    ("cards", "answers", "dealer", "hand", "won"),
    [
        ("AS 9H KD 9C", "d 5", "9H 9C (18)", "AS KD (blackjack) wins", 7),
        ("AS AH KD KC", "d 5", "AH KC (blackjack)", "AS KD (blackjack) pushes", 0),
        ("9S KH KD AC", "d 5", "KH AC (blackjack)", "9S KD (19) loses", -5),
        ("9S KH KD 2C 5H", "d 5;h", "KH 2C (12)", "9S KD 5H (bust) loses", -5),
        ("9S KH KD 2C QH", "d 5;s", "KH 2C QH (bust)", "9S KD (19) wins", 5),
        ("9S KH KD 9C", "d 5;s", "KH 9C (19)", "9S KD (19) pushes", 0),
    ],
)
def test_a_round_ends_with_totals_outcomes_and_the_net(cards, answers, dealer, hand, won):
    ending = (f"Dealer: {dealer}", f"Hand 1: {hand}", "Credits bet: 5", f"Credits won: {won}")
    assert lines(*ending, f"Credits: {500 + won}") in classic(answers, cards)


def test_the_report_counts_blackjacks_as_wins_pushes_and_losses():
    report = lines(
        "Credits: 505",
        "Hands played: 3",
        "Hands won: 1",
        "Hands pushed: 1",
        "Hands lost: 1",
        "Player blackjacks: 2",
        "Dealer blackjacks: 2",
        "Cards left in shoe: 92",
    )
    assert report in classic("d;d;d;i", "A 9 K 9  A A K K  9 A Q Q")


def test_the_default_bet_is_10_then_the_last_first_bet_and_never_a_doubled_one():
    output = classic("d;s;d 30;d;d 0;d;s", "K K Q Q  5 K 6 Q 9  J J J J")
    bets = [line for line in output.splitlines() if line.startswith("Credits bet")]
    assert bets == ["Credits bet: 10", "Credits bet: 60", "Credits bet: 30"]


def test_a_default_bet_that_is_no_longer_affordable_is_refused():
    output = classic("d 300;s;d", "5 K 6 Q")
    assert lines(f"{PROMPT}d", "You can't bet 300 credits: you have only 200 credits.") in output


def test_the_game_ends_by_itself_at_no_credits():
    assert classic("d 500;s;i", "5 K 6 Q").endswith(lines("Credits: 0", "You are out of credits."))
    assert classic("i", bankroll=0).endswith("You have 0 credits.\nYou are out of credits.\n")


def test_one_credit_is_enough_to_play_on():
    assert "Credits bet: 1\n" in classic("d 499;s;d 1;s", "5 K 6 Q 5 K 6 Q")


def test_the_prompt_leaves_out_what_the_player_cannot_afford():
    assert "hand 1 (h, s, d, p, ?) >" in classic("d 250", "5 K 5 Q")
    assert "hand 1 (h, s, ?) >" in classic("d 251", "5 K 5 Q")


def test_help_explains_the_commands_that_are_allowed_now():
    output = classic("?;d;?", "5S KH 6S QH").splitlines()
    usages = [line.split("  ")[1] for line in output if line.startswith("  ")]
    assert usages == ["s [decks]", "d [bet]", "i", "q", "?", "h", "s", "d", "?"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("p", "You can split only two cards of equal value."),
        ("d", "You can double only on 9, 10 or 11, and this hand is soft 19."),
        ("q", '"q" is not a choice here.'),
        ("h 2", '"h 2" is not a choice here.'),
        ("", "Nothing was typed."),
    ],
)
def test_a_refused_move_says_why_and_shows_the_cards_again(answer, cause):
    table = ("Dealer: XX QH", "Hand 1: AS 8S (19), bet 10")
    asked = f"Enter command for player hand 1 (h, s, ?) > {answer}"
    refusal = f"{cause} Type h (hit), s (stand) or ? (help)."
    assert lines(*table, asked, refusal, *table) in classic(f"d;{answer}", "AS KH 8S QH")


@pytest.mark.parametrize(
    "answer", ["", "h", "d 0", "d -5", "d 501", "d 2.5", "d ten", "s 0", "s 101", "s x", "q now"]
)
def test_a_wrong_command_gets_one_line_and_changes_nothing(answer):
    banner, _, message, *rest = classic(f"{answer};d;s;i").splitlines()
    assert message.endswith(".")
    assert [banner, *rest] == classic("d;s;i").splitlines()


def test_case_spaces_line_ends_and_whole_words_are_understood():
    output = classic("\ufeff  D $1,000.00 \r;Stand\r", "K♠, t♥, q♦, 9c", bankroll=1000)
    assert lines("Hand 1: KS QD (20) wins", "Credits bet: 1000") in output


def test_a_shuffle_keeps_the_number_of_decks_last_named():
    output = classic("s;s 100;d;s;s;i", "K K K K")
    assert lines(f"{PROMPT}s", "Shuffling 2 decks.") in output
    assert output.count("Shuffling 100 decks.") == 2
    assert "Cards left in shoe: 5200" in output


@pytest.mark.parametrize(("hits", "left"), [(1, 11), (2, 52)])
def test_a_round_that_leaves_10_cards_is_followed_by_a_shuffle(hits, left):
    answers = "s 1;" + "d;s;" * 9 + "d;" + "h;" * hits + "s;i"
    output = classic(answers, standing_rounds(10) + " A A")
    assert f"Cards left in shoe: {left}\n" in output
    assert (lines("The shoe is low. Shuffling 1 deck.") in output) == (left == 52)


def test_when_the_shoe_runs_out_undecided_hands_win_and_a_bust_still_loses():
    last_twelve = "7C 8C 7D 8D  7H 7S  8H AC AD AH AS 8S"
    answers = "s 1;" + "d;s;" * 10 + "d;p;p;p;h;h;h;h;h;h"
    output = classic(answers, f"{standing_rounds(10)} {last_twelve}")
    ending = lines(
        "The shoe has run out. Every undecided hand wins.",
        "Dealer: 8C 8D (16)",
        "Hand 1: 7C 8H AC AD AH AS 8S (bust) loses",
        "Hand 2: 7S wins",
        "Hand 3: 7H wins",
        "Hand 4: 7D wins",
        "Credits bet: 40",
        "Credits won: 20",
        "Credits: 420",
        "The shoe is low. Shuffling 1 deck.",
    )
    assert ending in output
