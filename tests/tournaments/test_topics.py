import hmac
import json
from collections import Counter
from dataclasses import replace
from itertools import count

import pytest
from django.core.management import CommandError, call_command

from tables.coach.cells import HAND_SECTIONS, INSURANCE, Cell
from tables.coach.drills import DrillQuestion
from tables.engine.cards import DECK
from tables.engine.errors import RefusalError
from tables.engine.inputs import Bet
from tables.engine.rules import NAMED_RULES, STRIP
from tables.engine.shuffle import fair_shuffle
from tables.engine.view import Phase
from tables.tournaments.dealing import Deal, deal_of
from tables.tournaments.queries.receipt import receipt_of
from tables.tournaments.topics import (
    FIRST_SQUARES,
    ShoeSearch,
    deciding_squares,
    read_topic,
    square_of,
    write_topic,
)
from tests.tournaments.playing import Event, homework

SEED = bytes(range(32))
MIXED = read_topic("hard-16-10 pair-8-6 insurance-0-1 hard-15-1")
ONE_OF_EACH = {card.points: card for card in DECK}.values()


def by_the_manual(seed, decks, hands, topic):
    """The kept shoes, worked out from the words of docs/fairness.md alone."""

    def holds(number, key):
        first, other, second, up = (
            c.points for c in fair_shuffle(seed, [f"hand-{number}"], decks)[:4]
        )
        if key == "insurance-0-1":
            return up == 1
        total = f"soft-{first + second + 10}" if 1 in (first, second) else f"hard-{first + second}"
        own = f"pair-{first}" if first == second else total
        return key == f"{own}-{up}" and {other, up} != {1, 10}

    keys, kept = [], []
    for turn in range(1, hands + 1):
        digests = {
            k: hmac.digest(seed, f"topic-{turn}:{k}".encode(), "sha256") for k in topic.split()
        }
        keys += sorted(digests, key=digests.get)
    for key in keys[:hands]:
        kept.append(next(n for n in count(1) if n not in kept and holds(n, key)))
    return tuple(kept)


def test_the_shoes_are_those_that_the_manual_gives():
    assert ShoeSearch(SEED, 1, 14, MIXED).shoes() == by_the_manual(SEED, 1, 14, write_topic(MIXED))


def test_a_rare_square_comes_up_as_often_as_a_common_one():
    search = ShoeSearch(SEED, 1, 11, read_topic("hard-16-10 pair-9-7 soft-18-2"))
    deals = [deal_of(SEED, 1, number) for number in search.shoes()]
    dealt = Counter(square_of(deal.first_cards, deal.up_card) for deal in deals)
    assert (set(dealt), sorted(dealt.values())) == (set(search.squares), [3, 4, 4])


def test_a_shoe_that_holds_two_squares_is_kept_once():
    squares = (
        INSURANCE,
        *(cell for cell in FIRST_SQUARES if cell.up == 1 and cell.row in range(12, 16)),
    )
    assert all(
        len(set(ShoeSearch(bytes([n]) * 32, 1, 18, squares).shoes())) == 18 for n in range(8)
    )


@pytest.mark.parametrize("rules", NAMED_RULES.values(), ids=NAMED_RULES)
def test_every_first_square_is_the_one_that_the_coach_grades(rules):
    hands = [
        (one, two)
        for one in ONE_OF_EACH
        for two in ONE_OF_EACH
        if {one.points, two.points} != {1, 10}
    ]
    rules, seen = replace(rules, decks=6), set()
    for hand, up in ((hand, up) for hand in hands for up in ONE_OF_EACH):
        seen.add(square := square_of(hand, up))
        assert square == Cell.of(DrillQuestion(hand, up).situation(rules))
    assert seen == set(FIRST_SQUARES) - {INSURANCE}


def test_a_part_of_the_chart_has_just_the_squares_with_a_real_decision():
    five = next(card for card in DECK if card.points == 5)
    deals = [Deal((a, five, b, up)) for a in ONE_OF_EACH for b in ONE_OF_EACH for up in ONE_OF_EACH]
    real = {square_of(deal.first_cards, deal.up_card) for deal in deals if deal.has_real_decision}
    assert real == {cell for part in HAND_SECTIONS for cell in deciding_squares(part)}


def test_insurance_is_always_asked_and_sometimes_pays():
    deals = [deal_of(SEED, 6, n) for n in ShoeSearch(SEED, 6, 30, (INSURANCE,)).shoes()]
    assert {deal.play(STRIP, Bet(0, 10, 100)).phase for deal in deals} == {Phase.INSURANCE}
    assert 0 < sum(deal.other_card.points == 10 for deal in deals) < 30


@pytest.mark.parametrize("decks", range(1, 9))
def test_any_one_square_can_fill_ten_hands_but_the_rarest_cannot_fill_fifty(decks):
    for cell in FIRST_SQUARES:
        ShoeSearch(SEED, decks, 10, (cell,)).check_size()
    with pytest.raises(RefusalError, match="Pair of aces against A is too rare"):
        ShoeSearch(SEED, decks, 50, read_topic("pair-1-1")).check_size()


def test_the_limit_follows_from_the_chance_of_three_aces_and_no_blackjack():
    times = int(320_000 / 6 * (24 * 23 * 22 * 213) / (312 * 311 * 310 * 309))
    ShoeSearch(SEED, 6, times, read_topic("pair-1-1")).check_size()
    with pytest.raises(RefusalError, match=f"more than {times} times"):
        ShoeSearch(SEED, 6, times + 1, read_topic("pair-1-1")).check_size()


@pytest.fixture
def verify(olga, ann, charts, tmp_path, capsys):
    """Runs `manage.py verify` on the receipt of homework on a topic, with some fields changed."""
    tournament = homework(hands=5)
    shoes = ShoeSearch(bytes.fromhex(tournament.server_seed), 6, 5, MIXED).shoes()
    tournament.topic, tournament.shoes_text = write_topic(MIXED), " ".join(map(str, shoes))
    event = Event(tournament, olga, ann).finish(ann).organise("end")

    def run(**changes):
        path = tmp_path / "receipt.json"
        path.write_text(json.dumps(receipt_of(event.tournament).to_json() | changes))
        call_command("verify", path)
        return capsys.readouterr().out

    return run


def test_a_topics_receipt_holds_for_that_topic_alone(verify):
    assert f"for the topic {write_topic(MIXED)}." in verify()
    for topic in ("", "hard-16-10"):
        with pytest.raises(CommandError, match="does not hold"):
            verify(topic=topic)


@pytest.mark.parametrize("topic", [7, None, "hard-21-10", "hard-16-10 hard-16-10", "sixteen"])
def test_a_receipt_with_an_impossible_topic_is_refused(verify, topic):
    with pytest.raises(CommandError, match="topic must be"):
        verify(topic=topic)
