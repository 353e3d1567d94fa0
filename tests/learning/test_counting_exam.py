import json
import re

import pytest

from tables.bank.models import LedgerEntry
from tables.coach.systems import HI_LO, ZEN
from tables.engine.rules import CASINO, STRIP, EarlySurrender
from tables.learning.models import CourseResult
from tables.play.models.rounds import RoundRecord
from tables.strategy.rules_form import rules_query
from tests.learning.counters import AS_SCRIPT, Counter, cache_strategy

pytestmark = pytest.mark.django_db
TABLE = "/counting/exam/table/"


def begin(client, rules=STRIP, system=HI_LO, seed=1):
    cache_strategy(rules, system)
    client.post("/counting/exam/", query_params=rules_query(rules) | {"count": system.key})
    session = client.session
    session["counting_exam"] |= {"seed": seed}
    session.save()
    return client.get(TABLE).context["frame"]


def send(client, frame, **command):
    """The frame that answers a command, or else its refusal."""
    step = client.post(TABLE, {"turn": frame["you"]["turn"], **command}, headers=AS_SCRIPT).json()
    return step.get("frame", step)


def sit(client, rules=STRIP, system=HI_LO, slip=lambda command: command):
    """Play a whole exam, and give its frames and the report's scores."""
    frames, counter = [begin(client, rules, system)], Counter(rules, system)
    while frames[-1]["you"]["commands"]:
        frames.append(send(client, frames[-1], **slip(counter.command(frames[-1]))))
    report = client.get(TABLE, follow=True).context["report"]
    return frames, {str(part.part): part.score for part in report.parts}


@pytest.mark.parametrize(
    ("rules", "system"),
    [
        (STRIP, HI_LO),
        (CASINO.adjusted(hole_card=False), ZEN),
        (STRIP.adjusted(early_surrender=EarlySurrender.ANY), HI_LO),
    ],
    ids=["strip", "one-deck-no-hole-card-zen", "early-surrender"],
)
def test_someone_who_counts_only_what_is_shown_gets_full_marks(client, ann, rules, system):
    client.force_login(ann, "django.contrib.auth.backends.ModelBackend")
    entries = LedgerEntry.objects.count()
    frames, scores = sit(client, rules, system)
    assert [score.right == score.asked for score in scores.values()] == [True] * 3
    assert (scores["counts"].asked, scores["bets"].asked) == (5, 20)
    assert [place["computer"] for place in frames[-1]["places"]] == [True, False, True]
    assert CourseResult.objects.get(player=ann, system=system.key, step="exam").passed
    assert (LedgerEntry.objects.count(), RoundRecord.objects.count()) == (entries, 0)


@pytest.mark.parametrize(
    ("failed", "slips"),
    [
        ("counts", {"count": {"amount": "99"}}),
        ("bets", {"bet": {"amount": "10"}}),
        ("plays", {"hit": {"type": "stand"}, "double": {"type": "stand"}}),
    ],
)
def test_the_count_the_bets_and_the_plays_are_marked_apart(client, failed, slips):
    _, scores = sit(client, slip=lambda command: command | slips.get(command["type"], {}))
    assert [part for part, score in scores.items() if not score.passed] == [failed]
    assert "0 of 8 passed" in client.get("/counting/").text


def test_no_frame_gives_away_the_hole_card_the_count_or_the_seed(client):
    frame = begin(client, seed=123456789012345)
    frame = send(client, frame, type="bet", amount="10")
    assert frame["you"]["commands"] != ["bet"]
    sent = json.dumps(frame) + re.sub(r"<defs>.*</defs>", "", client.get(TABLE).text, flags=re.S)
    on_show = {card for hands in frame["cards"].values() for hand in hands for card in hand.split()}
    assert frame["cards"]["dealer"][0].startswith("XX ")
    assert set(re.findall(r'(?:card-|")((?:10|[2-9AJQK])[CDHS])\b', json.dumps(frame))) <= on_show
    assert "123456789012345" not in sent
    assert not {"shoe", "count"} & {*frame, *frame["you"]}


def test_a_command_sent_twice_or_to_an_earlier_exam_does_nothing(client):
    first = begin(client)
    dealt = send(client, first, type="bet", amount="10")
    assert send(client, first, type="bet", amount="50") == dealt
    assert client.get(TABLE).context["frame"]["cards"] == dealt["cards"]
    begin(client)
    assert send(client, first, type="bet", amount="10")["cards"] == {}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ({"type": "bet", "amount": "15"}, "not a multiple"),
        ({"type": "bet", "amount": "lots"}, "not an amount"),
        ({"type": "bet", "amount": "1" * 99}, "too long"),
        ({"type": "hit"}, "not what the exam asks"),
        ({"type": "count", "amount": "0"}, "not what the exam asks"),
    ],
)
def test_a_bad_command_is_refused_and_the_turn_stays_open(client, command, cause):
    frame = begin(client)
    assert cause in send(client, frame, **command)["text"]
    assert send(client, frame, type="bet", amount="$10")["cards"]


def test_there_is_no_table_or_report_before_an_exam(client):
    assert (
        client.get("/counting/exam/report/", follow=True).request["PATH_INFO"] == "/counting/exam/"
    )
