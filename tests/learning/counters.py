"""A counter who sits the exam by what the frames show, and the caches that the course needs."""

import json
from datetime import timedelta
from random import Random

from tables.accounts.export import own_data_lines
from tables.learning.counting.steps import STEPS
from tables.learning.models import CourseTry
from tables.strategy.charts import CHARTS, INDICES
from tests.solved import chart_for, indices_for

AS_SCRIPT = {"Accept": "application/json"}


def cache_strategy(rules, system):
    CHARTS.store(chart_for(rules))
    INDICES.store(indices_for(rules, system))


def downloaded(player, section):
    return json.loads("".join(own_data_lines(player)))[section]


def start(client, key, sent=None, **query):
    return client.post(f"/counting/{key}/", sent, query_params=query, follow=True)


def answer(client, page, text, headers=AS_SCRIPT):
    question = page.context["question"]
    if question.choices or question.moves:
        sent = {"type": text}
    else:
        count, _, aces = text.partition(" ") if question.asks_aces else (text, "", "")
        sent = {"type": "count", "amount": count, "aces": aces}
    sent["turn"] = page.context["attempt"].turn
    return client.post(page.request["PATH_INFO"], sent, follow=True, headers=headers)


def wrong_answer(question):
    typed = "99 0" if question.asks_aces else "99"
    offered = [*(choice.value for choice in question.choices), *question.moves, typed]
    return next(text for text in offered if text not in question.right)


def take(client, key, misses=0, **query):
    """Finish a drill, with its first few answers wrong."""
    page = start(client, key, **query)
    for number in range(len(page.context["marks"])):
        question = page.context["question"]
        text = wrong_answer(question) if number < misses else question.right[0]
        page = answer(client, page, text)
        if page.context["missed"]:
            page = client.get(page.request["PATH_INFO"], headers=AS_SCRIPT)
    return page


def a_try(player, at, step="countdown", right=1, asked=1, seconds=None, system="hilo"):
    setting = {"speed": 0, "decks": 1, "at_a_time": STEPS[step].at_a_time} if seconds else {}
    return CourseTry(
        player=player,
        token=f"{Random().getrandbits(64):x}",
        second=int(at.timestamp()),
        system=system,
        step=step,
        passed=right == asked,
        right=right,
        asked=asked,
        seconds=seconds,
        **setting,
    )


def weeks_of_work(player, end, days=21):
    """A learner who gets faster and surer, with luck, and rests every fifth day."""
    rng, tries = Random(3), []
    for day in (day for day in range(days) if day % 5 != 3):
        at, skill = end - timedelta(days - 1 - day), day / (days - 1)
        for step, slowest in [("countdown", 75), ("pairs", 60)] * 3:
            seconds = round(slowest * (1 - skill / 2) * rng.uniform(0.9, 1.25), 1)
            tries.append(
                a_try(player, at, step, int(rng.random() < 0.5 + 0.45 * skill), 1, seconds)
            )
        for step, asked in [("betting", 12), ("deviations", 18), ("practice", 70)]:
            right = sum(rng.random() < 0.7 + 0.27 * skill for _ in range(asked))
            tries.append(a_try(player, at, step, right, asked))
    CourseTry.objects.bulk_create(tries)
