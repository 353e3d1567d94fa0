"""The runs that a browser has started. It alone may cancel them."""

from django.db import transaction
from django.http import HttpRequest

from tables.accounts.visitors import network
from tables.simulations import presenting, queue, runner
from tables.simulations.models import Run
from tables.simulations.order import Order

# The session holds their tokens under this key.
OWN_RUNS = "simulations"
MOST_REMEMBERED = 8


def own_tokens(request: HttpRequest) -> list[str]:
    """The tokens of the runs that this browser started."""
    return list(request.session.get(OWN_RUNS, ()))


def listed(request: HttpRequest) -> list[tuple[Run, str]]:
    """Those runs with their words, the latest first."""
    runs = Run.objects.filter(token__in=own_tokens(request)).defer("result_json", "trips_json")
    return [(run, presenting.player_words(run.order)) for run in runs.order_by("-id")]


def start(request: HttpRequest, order: Order) -> Run:
    """Queue a run as this browser's, or refuse it."""
    own = own_tokens(request)
    run = queue.add(order, address=network(request), own=own)
    request.session[OWN_RUNS] = [*own, run.token][-MOST_REMEMBERED:]
    transaction.on_commit(runner.wake)
    return run
