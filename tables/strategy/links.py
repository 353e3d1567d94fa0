"""The address of a drill of chosen hands, and of the page to go back to."""

from collections.abc import Iterable

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from tables.coach.cells import Cell
from tables.engine.errors import Cause, RefusalError
from tables.engine.rules import Rules
from tables.strategy.rules_form import rules_query

MOST_CELLS = 20


def next_path(request: HttpRequest) -> str:
    """The query's `next`, if it is a path of this site."""
    path = request.GET.get("next", "")
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""


def drill_address(rules: Rules, cells: Iterable[Cell]) -> str:
    """The drill of just these hands, in this order. Any past `MOST_CELLS` are left out."""
    return reverse("drill", query={**rules_query(rules), "cells": write_cells(cells)})


def write_cells(cells: Iterable[Cell]) -> str:
    """Some hands as the drill's `cells` parameter."""
    return ",".join(cell.key for cell in list(dict.fromkeys(cells))[:MOST_CELLS])


def read_cells(text: str) -> list[Cell]:
    """The hands that a `cells` parameter lists, or a refusal."""
    keys = list(dict.fromkeys(text.lower().replace(",", " ").split()))
    if len(keys) > MOST_CELLS:
        raise RefusalError(
            f"A drill lists at most {MOST_CELLS} hands, not {len(keys)}.", Cause.INVALID
        )
    try:
        return [Cell.from_key(key) for key in keys]
    except ValueError as error:
        raise RefusalError(
            f"{error}. Write one like hard-16-10, with 1 for an ace.", Cause.INVALID
        ) from None
