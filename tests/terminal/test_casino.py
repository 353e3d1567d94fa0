import pytest

from tests.terminal.playing import casino, lines, standing_rounds

BET = "Bet ($10 to $1000 in steps of $10)? "


@pytest.mark.parametrize(
    ("cards", "answers", "ending", "net"),
    [
        ("K K Q 9", "s", ["You win. Game over."], "$50"),
        ("A K Q 9", "", ["Blackjack! You win. Game over."], "$75"),
        ("K K 9 9", "s", ["Push. Game over."], "$0"),
        ("A A K K", "", ["Push. Game over."], "$0"),
        ("K K 8 9", "s", ["Dealer wins. Game over."], "-$50"),
        ("K A Q Q", "", ["Dealer has blackjack. Dealer wins. Game over."], "-$50"),
        ("K K 6 Q", "q", ["You surrender. Game over."], "-$25"),
        ("K K 6 6 Q", "s", ["Dealer busts.", "You win. Game over."], "$50"),
    ],
)
@pytest.mark.parametrize("rules", ["casino", "strip"])
def test_each_result_has_its_line(rules, cards, answers, ending, net):
    assert lines(*ending, f"Total winnings: {net}") in casino(f"50;{answers}", cards, rules)


def test_a_bust_is_called_and_the_dealer_draws_nothing():
    assert lines(
        "You drew: [26] QC",
        "Player busts.",
        "Dealer's cards: [12] KH 2H",
        "Your cards: [26] KS 6S QC",
        "Dealer wins. Game over.",
    ) in casino("50;h", "KS KH 6S 2H QC")


def test_an_empty_first_answer_means_game_mode_and_a_wrong_one_asks_again():
    assert "Card for" not in casino("10", mode="")
    output = casino("10", mode="x;E")
    assert '"x" is not a choice here. Type e (demo) or g (game).' in output
    assert "Card for you?" in output


def test_the_full_prompt_lists_every_move_in_order():
    prompt = "(h)-Hit (s)-Stand (d)-Double Down (p)-Split (i)-Insurance (q)-Quit? "
    assert lines(prompt) in casino("50", "5 9 5 A")


def test_the_default_bet_is_10_then_the_last_first_bet_and_winnings_add_up():
    output = casino(";s;y;30;d;y;;s", "K K Q 9  5 K 6 Q 10  J J J 9")
    stakes = [line for line in output.splitlines() if line.startswith("Your bet")]
    assert stakes == ["Your bet: $10", "Your bet: $30", "Your bet: $60", "Your bet: $30"]
    assert lines("Total winnings: $100", "Bankroll: $1100") in output


def test_a_default_bet_that_is_no_longer_affordable_is_refused():
    output = casino("600;s;y;", "5 K 6 Q")
    assert lines(BET, "You can't bet $600: you have only $400.", BET) in output


@pytest.mark.parametrize(
    ("bet", "cause"),
    [
        ("5", "below the smallest"),
        ("1010", "above the largest"),
        ("15", "not a multiple of $10"),
        ("lots", "not an amount"),
        ("?", "nothing to bet $10"),
    ],
)
def test_a_wrong_bet_names_the_cause_and_asks_again(bet, cause):
    _, _, _, _, message, again, placed, *_ = casino(f"{bet};$20.00").splitlines()
    assert cause in message
    assert (again, placed) == (f"{BET}$20.00", "Your bet: $20")


@pytest.mark.parametrize(("up_card", "total"), [("9H", 19), ("2H", 17)])
def test_a_doubled_card_stays_face_down_until_the_round_is_settled(up_card, total):
    output = casino("50;d", f"5S KH 6S {up_card} 9C 5D")
    before, after = output.split(f"Dealer's cards: [{total}]")
    assert before.endswith(lines("Your bet: $100", "You drew: [?] XX"))
    assert "9C" not in before
    assert "Your cards: [20] 5S 6S 9C" in after


def test_a_split_shows_each_stake_each_hand_and_each_result():
    assert lines(
        "(h)-Hit (s)-Stand (p)-Split (q)-Quit? p",
        "Hand 2 bet: $50",
        "Hand 1 cards: [11] 8S 3H",
        "(h)-Hit (s)-Stand (d)-Double Down? d",
        "Hand 1 bet: $100",
        "You drew: [?] XX",
        "Hand 2 cards: [16] 8D 8C",
        "(h)-Hit (s)-Stand? s",
        "Dealer's cards: [19] 10H 9C",
        "Hand 1 cards: [21] 8S 3H KD",
        "Hand 2 cards: [16] 8D 8C",
        "Hand 1: You win.",
        "Hand 2: Dealer wins.",
        "Game over.",
        "Total winnings: $50",
    ) in casino("50;p;d;s", "8S 10H 8D 9C 3H KD 8C")


def test_strip_doubles_any_two_cards_face_up():
    output = casino("50;d", "KS KH 6S 9H 9C", "strip")
    assert lines("Your bet: $100", "You drew: [25] 9C", "Player busts.") in output


def test_21_stands_by_itself_only_under_strip():
    drawn = "You drew: [21] 5C\n"
    assert f"{drawn}(h)-Hit (s)-Stand?" in casino("50;h", "K K 6 9 5C")
    assert f"{drawn}Dealer's cards: [19]" in casino("50;h", "K K 6 9 5C", "strip")


def test_below_ten_dollars_the_game_ends_without_asking():
    output = casino("10;q;y", "K K 6 Q", bankroll=14)
    assert output.endswith(lines("Total winnings: -$5", "Bankroll: $9", "You are out of money."))
    assert "Play again" in casino("10;q;y", "K K 6 Q", bankroll=15)
    assert casino("10", bankroll=9).endswith(lines("Bankroll: $9", "You are out of money."))


def test_play_again_wants_yes_or_no():
    output = casino("10;q;maybe;;No", "K K 6 Q")
    assert output.count("Type y (yes) or n (no).") == 2
    assert output.endswith("Play again (Y/N)? No\n")


def test_casino_reshuffles_only_for_a_53rd_card_and_plays_on_from_a_full_deck():
    last_twelve = "7C 8C 7D 8D  7H 8H 7S 8S  AC AD AH AS"
    output = casino(";q;y;" * 12 + ";h", f"{standing_rounds(10)} {last_twelve} AC")
    assert output.count("Reshuffling ...") == 1
    assert lines("Reshuffling ...", "You drew: [13] AC") in output


def test_strip_reshuffles_after_a_round_that_leaves_a_quarter():
    # Surrenders use four cards each, so the 59th is the first to leave 78 or fewer.
    cards = " ".join([standing_rounds(10)] * 6)
    output = casino(";q;y;" * 60, cards, "strip")
    assert output.count("Reshuffling ...") == 1
    assert output.split("Reshuffling ...\nPlay again")[0].count("You surrender.") == 59


def test_the_player_may_shuffle_before_betting():
    output = casino(";q;y;s;;q", "KS KH 6S QH KS KH 6S QH")
    assert lines(f"{BET}s", "Reshuffling ...", BET) in output
    assert "skipped" not in output
