"""Pages and exports on a site whose keenest player has 10,000 rounds, and on one with 100,000.

Run it with `python -m tests.bench.scale`. It works in a temporary folder, or with `DATABASE_URL`
in test databases of its own. The two sites are asked in turn, and the best time of each is kept.
"""

import gc
import logging
import os
import sys
import tempfile
import tracemalloc
from copy import deepcopy
from time import perf_counter

import django
from asgiref.sync import async_to_sync
from django.db import connection, connections
from django.test import Client, override_settings

SIZES = (10_000, 100_000)
REPEATS = 7
MOST_TIME = 2
# A page may skip a query when it has nothing to look up, so the counts need not be equal.
MOST_QUERIES = 30
# A peak is that of the heaviest batch, and ten times as many batches hold a slightly heavier one.
MOST_MEMORY = 1.1


class Site:
    """One of the databases, with the pages to ask it for and a logged-in client."""

    def __init__(self, rounds, settings):
        settings = deepcopy(settings)
        settings["OPTIONS"].pop("pool", None)
        self.rounds = rounds
        self.connection = type(connections["default"])(settings)

    def open(self):
        from tests.bench import long_site

        connections["default"] = self.connection
        self.client = Client()
        self.client.force_login(long_site.keenest(), "django.contrib.auth.backends.ModelBackend")
        self.pages = long_site.pages(self.rounds)

    def fill(self):
        from tests.bench import long_site

        connections["default"] = self.connection
        long_site.fill(self.rounds)

    def get(self, url):
        connections["default"] = self.connection
        response = self.client.get(url)
        assert response.status_code == 200, f"{url} answered {response.status_code}"
        return response

    def seconds(self, page):
        began = perf_counter()
        self.get(self.pages[page])
        return perf_counter() - began

    def queries(self, page):
        made = []

        def count(execute, *query):
            made.append(query)
            return execute(*query)

        with self.connection.execute_wrapper(count):
            self.get(self.pages[page])
        return len(made)

    def export_peak(self, url):
        """The most memory that Python held for an export, in bytes.

        The interpreter's free lists and its cache of attribute names fill slowly, up to a fixed
        size. They are emptied after each chunk, so that only what the export holds is compared.
        """

        async def count_lines(response):
            lines = 0
            async for chunk in response:
                lines += chunk.count(b"\n")
                sys._clear_type_cache()
                gc.collect()
            return lines

        async_to_sync(count_lines)(self.get(f"{url}?rules=custom"))
        gc.collect()
        gc.freeze()
        tracemalloc.start()
        assert async_to_sync(count_lines)(self.get(url)) >= self.rounds
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        gc.unfreeze()
        return peak


def compare_pages(small, large):
    """Print a line for each page, and return those that miss the target."""
    print(f"Targets: at most {MOST_TIME} times as long, and at most {MOST_QUERIES} queries.")
    print(f"{'':48}{small.rounds:>9,}{large.rounds:>10,}  ratio  queries")
    missed = []
    for page in small.pages:
        for site in (small, large):
            site.seconds(page)
        few, many = small.queries(page), large.queries(page)
        times = [(small.seconds(page), large.seconds(page)) for _ in range(REPEATS)]
        short, long = (1000 * min(column) for column in zip(*times, strict=True))
        is_met = long <= MOST_TIME * short and max(few, many) <= MOST_QUERIES
        figures = f"{short:6.1f} ms{long:7.1f} ms{long / short:7.2f}  {few:3},{many:3}"
        print(f"{page:48}{figures}  {'met' if is_met else 'MISSED'}")
        if not is_met:
            missed.append(page)
    return missed


def compare_exports(small, large):
    """Print a line for each format, and return those that miss the target."""
    print(f"Target: at most {MOST_MEMORY} times the memory.")
    missed = []
    for name in ("history.csv", "history.jsonl"):
        less, more = (site.export_peak(f"/players/keen/{name}") / 1024 for site in (small, large))
        is_met = more <= MOST_MEMORY * less
        figures = f"{less:6.0f} KB{more:7.0f} KB{more / less:7.2f}"
        print(f"{'Peak memory of ' + name:48}{figures}{'':9}  {'met' if is_met else 'MISSED'}")
        if not is_met:
            missed.append(name)
    return missed


def main():
    """Measure, print, and return the exit status: 1 if a target is missed."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    logging.disable(logging.INFO)
    first = connections["default"]
    creation, name = first.creation, first.settings_dict["NAME"]
    with tempfile.TemporaryDirectory() as folder, override_settings(ALLOWED_HOSTS=["testserver"]):
        is_file = connection.vendor == "sqlite"
        first.settings_dict["TEST"]["NAME"] = f"{folder}/scale.db" if is_file else "test_scale"
        creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
        first.close()
        sites = []
        try:
            for rounds in SIZES:
                creation.clone_test_db(str(rounds), verbosity=0, autoclobber=True)
                sites.append(Site(rounds, creation.get_test_db_clone_settings(str(rounds))))
            for site in sites:
                print(f"Playing {site.rounds:,} rounds on {first.display_name} ...", flush=True)
                site.fill()
                site.open()
            missed = compare_pages(*sites) + compare_exports(*sites)
        finally:
            connections["default"] = first
            for site in sites:
                site.connection.close()
                creation.destroy_test_db(verbosity=0, suffix=str(site.rounds))
            creation.destroy_test_db(name, verbosity=0)
    print(f"scale: missed by {'; '.join(missed)}" if missed else "scale: every target is met")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
