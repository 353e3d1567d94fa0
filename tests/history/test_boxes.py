"""The pages, files and records that follow rounds with several boxes and side bets."""

import csv
import html
import json
import random
import re
from itertools import groupby

import pytest
from django.db.models import F
from django.utils import timezone
from django.utils.html import strip_tags

from tables.accounts import services as accounts
from tables.engine.rules import NAMED_RULES, STRIP, EarlySurrender, RunOut, ShufflePoint
from tables.history.models.grades import GradeSum
from tables.history.models.plays import Play, ShareLink
from tables.history.models.summaries import ON_THE_SIDE, Block, Standing
from tables.history.rebuild import rebuild
from tables.management.commands.audit import audit
from tables.play.models.rounds import RoundRecord
from tests.accounts.staff import staff
from tests.helpers.histories import play_history, seeded_shoes
from tests.helpers.playing import Game, grade_waiting, with_chart
from tests.history.test_audit import first
from tests.history.test_history import HISTORY, follow, lines_of
from tests.history.test_rebuild import downloaded


@pytest.fixture
def client(client, ann):
    with_chart(STRIP)
    client.force_login(ann)
    return client


def three_boxes(player):
    """Against 19: stands on 8 8 (-50, +60, -10), doubles 11 (+40), stands on 12 (-20)."""
    game = Game(player).stack("8S 5C 10D 9H 8D 6C 2D KC 10S")
    game.bet_boxes("50 pairs 10 21+3 10 / 20 / 20").move("stand").move("double").move("stand")
    grade_waiting()
    return game.live.record


def words(text):
    return " ".join(html.unescape(strip_tags(text.replace("><", "> <"))).split())


def steps_of(page):
    return [(step.text, step.balance) for step in page.context["steps"]]


def test_the_replay_follows_every_box_with_the_balance_of_each_step(client, ann):
    page = client.get(three_boxes(ann).get_absolute_url())
    assert steps_of(page)[7:] == [
        ("ann (box 3) gets", 890),
        ("Dealer gets", 890),
        ("Side bets are settled", 960),
        ("ann (box 1) stands", 960),
        ("ann (box 2) doubles", 940),
        ("ann (box 2) gets", 940),
        ("ann (box 3) stands", 1020),
        ("Dealer ends on 19, with the hole card", 1020),
    ]
    before, paid = (page.context["frames"][n]["places"][0]["side_bets"] for n in (8, 9))
    assert [[side["net"] for side in sides] for sides in (before, paid)] == [[None] * 2, [60, -10]]
    verdicts = [step.grade.verdict for step in page.context["steps"] if step.grade]
    assert verdicts == ["mistake", "right", "mistake"]
    assert 'data-seats="0 1 2"' in page.text
    text = words(page.text)
    assert "Box 1: Pairs +$60 (mixed pair), 21+3 −$10 Side bets cost $1.07 on average." in text
    assert "Staked $130 Side bets $20 Result +$20 Side bets +$50" in text


@pytest.mark.parametrize(
    ("rules", "must_see"),
    [
        (STRIP.adjusted(early_surrender=EarlySurrender.ANY), "plays on"),
        (NAMED_RULES["london"], "insures"),
        (
            STRIP.adjusted(
                decks=1,
                shuffle_point=ShufflePoint.CUT_CARD,
                penetration=90,
                run_out=RunOut.HANDS_WIN,
            ),
            "Side bets are returned",
        ),
    ],
    ids=["early surrender", "no hole card", "a shoe that runs out"],
)
def test_every_replay_passes_through_the_balances_of_the_ledger(client, ann, bob, rules, must_see):
    rng, seen = random.Random(3), ""
    with seeded_shoes(rng):
        play_history(Game(bob, ann, rules=rules), [timezone.now()] * 30, rng, whim=0.5, spread=1)
    for record in RoundRecord.objects.filter(status="settled"):
        steps = steps_of(client.get(record.get_absolute_url()))
        entries = record.entries.filter(bankroll__player=ann).order_by("pk")
        later = entries.exclude(kind="bet").values_list("balance", flat=True)
        ledger = [entries.filter(kind="bet").last().balance, *later]
        shown = [balance for _, balance in steps]
        assert [b for b, _ in groupby(shown)] == [b for b, _ in groupby(ledger)]
        seen += str(steps)
    assert must_see in seen


def test_a_link_to_a_decision_opens_on_it_past_the_side_bets(client, ann):
    page = client.get(three_boxes(ann).get_absolute_url(), {"step": 9})
    assert steps_of(page)[page.context["first_step"]][0] == "ann (box 2) doubles"


def test_side_bets_are_paid_before_the_dealers_blackjack_shows(client, ann):
    game = Game(ann).stack("8S AH 8D KC").bet_boxes("20 pairs 10")
    page = client.get(game.live.record.get_absolute_url())
    assert [balance for _, balance in steps_of(page)] == [970] * 5 + [1040] * 2
    dealers = [frame["dealer_hand"]["cards"] for frame in page.context["frames"][4:]]
    assert dealers == [[None, "KC"], [None, "KC"], ["AH", "KC"]]
    assert [frame["places"][0]["net"] for frame in page.context["frames"][4:]] == [None, None, 40]


def test_a_share_link_follows_all_of_its_makers_boxes_and_hides_a_private_neighbour(
    client, ann, bob
):
    type(ann).objects.update(is_private=True)
    game = Game(ann, bob).stack("10 10 10 10 9 9 9 9 9 8")
    game.bet_boxes("10 / 10").bet_boxes("20 / 20 pairs 10", bob).run_to_the_end()
    address = game.live.record.get_absolute_url()
    client.post(f"{address}share/")
    client.logout()
    page = client.get(ShareLink.objects.get().get_absolute_url())
    names = [place["name"] for place in page.context["frames"][-1]["places"]]
    assert names == ["ann (box 1)", "Seat 2", "ann (box 2)", "Seat 4"]
    assert "bob" not in page.text
    assert {balance for _, balance in steps_of(page)} == {980, 1020}
    client.force_login(staff("viewer", "view_roundrecord"))
    assert client.get(address, {"seat": 3}).context["seats"] == [1, 3]


def test_a_deleted_players_boxes_stay_together_and_their_side_bets_with_the_house(client, bob):
    record = three_boxes(bob)
    findings = audit()
    accounts.delete(bob)
    client.force_login(staff("boss", "view_roundrecord", "view_ledgerentry", "view_play"))
    page = client.get(record.get_absolute_url())
    assert (page.context["seats"], steps_of(page)[2][0]) == (
        [0, 1, 2],
        "Deleted player (box 2) gets",
    )
    assert "Side bets made −$50 of it, on $20" in client.get("/admin/").text
    assert client.get("/admin/tables/roundrecord/").text.count("+$20") == 1
    assert "+$50 on $20" in client.get("/admin/tables/play/").text
    assert "Mixed pair, +$60" in client.get(f"/admin/tables/roundrecord/{record.pk}/change/").text
    assert audit() == findings, "only the stacked shoe is wrong"


def test_the_players_page_shows_side_bets_apart(client, ann):
    three_boxes(ann)
    text = words(client.get("/players/ann/").text)
    for shown in (
        "Net result +$20 Hands −$30 Side bets +$50",
        "Return on the hands −27.27% Side bets +250.00%",
        "Total staked $130 Hands $110 Side bets $20 Rounds 1 3 boxes",
        "Biggest win +$20 Biggest loss None Deepest drawdown $0 Bets won 0 ",
        "What side bets cost, on average −$1.07 Luck on side bets +$51.07",
        "Result of 3 boxes +$20.00",
        "From $1000 to $1020 over 1 round.",
        "Mixed pair 1 +$60 In all 1 +$60",
        "No win 1 −$10",
        "Pair of 8s against 10: −1.0 bets",
    ):
        assert shown in text


def test_one_plain_box_brings_nothing_new_to_any_page(client, ann):
    record = Game(ann).round("10 9 10 8", "stand")
    grade_waiting()
    for address in ("/players/ann/", f"{HISTORY}/", record.get_absolute_url()):
        main = client.get(address).text.partition("<h1")[2].partition('class="replay-table"')
        shown = words(main[0] + main[2].partition('class="transport"')[2])
        assert not re.search(r"side bet|\bbox", shown, re.IGNORECASE), address


def boxes_on(page):
    return [(play.round_id, play.box) for play, _ in page.context["rows"]]


def test_pages_that_part_a_rounds_boxes_show_each_once(client, ann):
    game = Game(ann)
    for _ in range(10):
        game.bet_boxes("10 / 10 / 10").run_to_the_end()
    every = list(ann.plays.order_by("-pk").values_list("round", "box"))
    page = client.get(f"{HISTORY}/")
    assert f"Round {every[0][0]}, box 3 of 3" in page.text
    for label, due in (
        ("Older", every[25:]),
        ("Newer", every[:25]),
        ("Oldest", every[5:]),
        ("Newer", every[:5]),
    ):
        page = follow(client, page, label)
        assert boxes_on(page) == due
    second = every[3][0]
    assert boxes_on(client.get(f"{HISTORY}/", {"before": second})) == every[6:]
    assert boxes_on(client.get(f"{HISTORY}/", {"after": second})) == every[:3]
    for cursor in (f"{second}-4", f"{second}-", "-1"):
        assert client.get(f"{HISTORY}/", {"before": cursor}).status_code == 404


def test_the_history_and_the_files_give_each_boxs_side_bets(client, ann):
    three_boxes(ann)
    page = client.get(f"{HISTORY}/", {"move": "side_bet"})
    assert len(boxes_on(page)) == 1
    assert "Pairs +$60 (mixed pair) 21+3 −$10" in words(page.text)
    assert 'value="side_bet"' in client.get(f"{HISTORY}/").text
    heading, *rows = csv.reader(lines_of(client.get(f"{HISTORY}.csv")))
    assert heading[14:20] == ["costs", "box", "side_bets", "side_staked", "side_net", "side_cost"]
    assert [[row[10], *row[15:20]] for row in rows] == [
        ["0", "1", "pairs=10(mixed_pair) three_card=10", "20", "50", "1.07"],
        ["40", "2", "", "0", "0", "0.00"],
        ["-20", "3", "", "0", "0", "0.00"],
    ]
    rounds = list(map(json.loads, lines_of(client.get(f"{HISTORY}.jsonl"))))
    assert rounds[0]["side_bets"] == [
        {"key": "pairs", "stake": 10, "net": 60, "line": "Mixed pair"},
        {"key": "three_card", "stake": 10, "net": -10, "line": None},
    ]
    data = downloaded(ann)
    assert data["rounds"] == rounds
    assert [(row["box"], row["mistakes"]) for row in data["grades"]] == [(1, 1), (2, 0), (3, 1)]


@pytest.fixture
def long_evening(ann):
    rng = random.Random(2)
    with_chart(STRIP)
    with seeded_shoes(rng):
        play_history(Game(ann), [timezone.now()] * 12, rng, spread=1)
    grade_waiting()


def on_the_side():
    return first(Play, side_staked__gt=0)


def misstate_a_block():
    block = first(Block).get()
    first(Block).update(text=block.text.replace('"side:pairs":[', '"side:pairs":[1'))


DAMAGE = [
    ("different list of side bets", lambda: on_the_side().update(sides_text="pairs:10:250:")),
    ("a play in its history is damaged", lambda: on_the_side().update(sides_text="keno:1:1:")),
    ("different stake on side bets", lambda: on_the_side().update(side_staked=0)),
    ("different net of side bets", lambda: on_the_side().update(side_net=F("side_net") + 1)),
    ("different cost of side bets", lambda: on_the_side().update(side_cost=0)),
    ("different box, number of boxes", lambda: first(Play, box=1).update(box=0, boxes=1)),
    ("different net of the other", lambda: first(Play).update(others_net=7)),
    ("does not match them", misstate_a_block),
    ("Side bets standing", lambda: Standing.objects.filter(rules_key=ON_THE_SIDE).update(net=1)),
    ("Side bets standing", lambda: Standing.objects.filter(rules_key=ON_THE_SIDE).delete()),
    ("of the grade sums", lambda: GradeSum.objects.update(side_cost=F("side_cost") + 0.01)),
    ("of the grade sums", lambda: GradeSum.objects.update(side_net=1)),
    ("of the grade sums", lambda: GradeSum.objects.update(side_staked=0)),
]


def test_the_audit_finds_each_wrong_figure_of_a_side_bet_and_a_rebuild_mends_it(long_evening):
    plays = list(Play.objects.order_by("pk").values())
    assert audit() == []
    for finding, damage in DAMAGE:
        damage()
        assert finding in "\n".join(audit())
        assert (rebuild(), audit()) == ([], []), finding
    assert list(Play.objects.order_by("pk").values()) == plays


@pytest.mark.parametrize("counts", ["", "6 6", "x", "0 " * 52])
def test_a_damaged_count_of_the_shoe_is_named_and_leaves_the_cost_alone(long_evening, counts):
    play = on_the_side().get()
    RoundRecord.objects.filter(pk=play.round_id).update(card_counts_text=counts)
    assert f"Round {play.round_id}: it is damaged" in "\n".join(audit())
    assert str(play) in "\n".join(rebuild())
    assert on_the_side().get().side_cost == play.side_cost
