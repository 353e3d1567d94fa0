import pytest

from tests.terminal.playing import casino, lines


@pytest.mark.parametrize("rules", ["casino", "strip"])
@pytest.mark.parametrize(
    ("first", "second", "refused"), [("5S", "6S", "p"), ("8S", "8D", "x"), ("AS", "KS", "h")]
)
def test_nothing_before_the_dealers_check_betrays_the_hole_card(rules, first, second, refused):
    with_blackjack, without = (
        casino(f"50;?;{refused};i;0", f"{first} {hole} {second} AH", rules) for hole in ("KH", "5H")
    )
    assert with_blackjack == without
    assert without.count("(i)-Insurance") == 3


def test_an_empty_answer_takes_the_most_and_it_pays_two_to_one():
    assert lines(
        "Insurance ($1 to $25)? ",
        "Insurance: $25",
        "Dealer's cards: [21] KH AH",
        "Your cards: [19] KS 9S",
        "Dealer has blackjack. Dealer wins. Game over.",
        "Insurance pays $50.",
        "Total winnings: $0",
    ) in casino("50;i;", "KS KH 9S AH")


def test_lost_insurance_leaves_the_hand_to_be_played_or_surrendered():
    output = casino("50;i;$7;i;q", "K 9 6 A")
    assert lines("Insurance: $7", "(h)-Hit (s)-Stand (q)-Quit? i") in output
    assert "You have already taken insurance." in output
    assert (
        lines("You surrender. Game over.", "Insurance is lost.", "Total winnings: -$32") in output
    )


@pytest.mark.parametrize("amount", ["0", "26", "-1", "2.50", "half"])
def test_a_wrong_amount_is_asked_for_again(amount):
    output = casino(f"50;i;{amount};5", "K 9 6 A")
    assert output.count("Insurance ($1 to $25)?") == 2
    assert lines("Insurance: $5") in output


def test_insurance_is_limited_by_what_is_left_and_not_offered_with_nothing():
    assert "Insurance ($1 to $3)?" in casino("50;i", "K 9 6 A", bankroll=53)
    assert "Insurance" not in casino("50;s", "K 9 6 A", bankroll=50)


def test_insurance_can_use_up_the_funds_for_a_double():
    output = casino("50;i;1", "5 9 6 A", bankroll=100)
    assert "(d)-Double Down (i)-Insurance" in output
    assert lines("Insurance: $1", "(h)-Hit (s)-Stand (q)-Quit? ") in output


@pytest.mark.parametrize(
    ("move", "effect"),
    [
        ("h", "You drew: [12] 2C"),
        ("s", "Dealer wins. Game over."),
        ("d", "Your bet: $100"),
        ("p", "Hand 2 bet: $50"),
        ("q", "You surrender. Game over."),
    ],
)
def test_another_command_declines_and_is_carried_out_if_the_round_goes_on(move, effect):
    assert lines(effect) in casino(f"50;{move}", "5 9 5 A 2C")
    ended = casino(f"50;{move}", "5 K 5 A 2C")
    assert lines("Dealer has blackjack. Dealer wins. Game over.", "Total winnings: -$50") in ended
    assert lines(effect) not in ended


@pytest.mark.parametrize(
    ("hole", "answers", "net"), [("K", "s", 0), ("9", "s", 75), ("K", "i;", 50), ("9", "i;", 50)]
)
def test_a_player_with_blackjack_may_stand_or_insure(hole, answers, net):
    output = casino(f"50;{answers}", f"A {hole} K A")
    assert lines(f"(s)-Stand (i)-Insurance? {answers[0]}") in output
    assert lines(f"Total winnings: ${net}") in output


def test_insurance_is_refused_without_an_ace_showing():
    assert "only before play, when the dealer shows an ace" in casino("50;i", "K K 6 9")
