import io

from tables.engine import CLASSIC, LONDON, STRIP, parse_cards, vary
from tables.terminal.console import Console
from tables.terminal.game import Setup
from tables.terminal.launch import play
from tests.terminal.playing import lines

EARLY = vary(STRIP, ["early_surrender=any"])


def transcript(rules, cards, answers, dialogue=""):
    screen = io.StringIO()
    source = io.StringIO(answers.replace(";", "\n") + "\n")
    play(Console(source, screen), Setup(rules, tuple(parse_cards(cards)), None, "a", dialogue))
    return screen.getvalue()


def test_with_no_hole_card_a_late_blackjack_takes_a_doubled_stake():
    output = transcript(LONDON, "6S KH 5D 9C AS", ";;25;d")
    assert lines("Dealer's cards: [10] KH", "Your cards: [11] 6S 5D") in output
    assert (
        lines("Dealer has blackjack. Dealer wins. Game over.", "Total winnings: -50 chips")
        in output
    )


def test_the_early_prompt_is_the_same_whatever_the_hole_card():
    prompt = "(h)-Hit (s)-Stand (d)-Double Down (i)-Insurance (q)-Quit? q"
    for hole in ("KH", "5H"):
        output = transcript(EARLY, f"10S {hole} 6D AC", ";;20;q")
        assert lines("Your cards: [16] 10S 6D", prompt) in output
        assert lines("You surrender. Game over.", "Total winnings: -10 chips") in output


def test_any_other_move_turns_down_early_surrender_and_insurance():
    assert "Dealer has blackjack." in transcript(EARLY, "10S KH 6D AC", ";;20;h")
    output = transcript(EARLY, "10S 9H 6D AC 5S", ";;20;i;;h")
    assert lines("Insurance: 10 chips", "(h)-Hit (s)-Stand (d)-Double Down? h") in output


def test_varied_classic_keeps_its_dialogue_and_offers_the_added_moves():
    rules = vary(CLASSIC, ["surrender=yes", "penetration=50", "decks=1"])
    output = transcript(rules, "10S 9H 6D 9C", "d 20;q" + ";d;s" * 8, "classic")
    assert "hand 1 (h, s, q, ?) > q" in output
    assert "Chips won: -10" in output
    assert "The cut card is out. Shuffling 1 deck." in output


def test_a_shuffling_machine_shuffles_after_each_round():
    rules = vary(STRIP, ["shuffle_point=every_round"])
    assert transcript(rules, "KS 9H QD 9C " * 2, ";;;s;y;;s;n").count("Reshuffling ...") == 2
