"""Settings and addresses for a real server, through which tests see inside it."""

import gc
from itertools import chain, repeat

from django.apps import apps
from django.http import HttpResponse
from django.urls import include, path

from tests.server_settings import *  # noqa: F403

ROOT_URLCONF = __name__
LINE = "x" * 999 + "\n"
made = [0]


def long_lines():
    for line in repeat(LINE, 64_000):
        made[0] += len(line)
        yield line


def ledger_lines():
    yield from map(str, apps.get_model("tables", "LedgerEntry").objects.all())


def probe(request, name):
    from django.db import connection

    from blackjack_site.hosting.server import SiteServer
    from tables.common.downloads import download

    files = {"long": long_lines(), "ledger_last": chain(repeat(LINE, 1000), ledger_lines())}
    if name in files:
        return download(files[name], filename="probe.txt", content_type="text/plain")
    if name == "connections":
        gc.unfreeze()
        [server] = [it for it in gc.get_objects() if type(it) is SiteServer]
        return HttpResponse(len(server.connections))
    if name == "borrowed":
        figures = connection.pool.get_stats()
        return HttpResponse(figures["pool_size"] - figures["pool_available"])
    return HttpResponse(made[0])


def __getattr__(name):
    """The addresses, which can't be listed until Django is set up."""
    if name != "urlpatterns":
        raise AttributeError(name)
    return [path("probe/<name>", probe), path("", include("blackjack_site.urls"))]
