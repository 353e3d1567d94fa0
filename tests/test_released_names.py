"""A program written against release 1 still finds its names, arguments, routes and flags.

In `release_1_names.txt`, `name=` is an argument that is passed by keyword, and `?` marks one that
may be left out.
"""

import inspect
import json
from importlib import import_module

import pytest
from django.core.management import get_commands, load_command_class
from django.urls import resolve

from tests.cases import CASES

NAMES = (CASES / "release_1_names.txt").read_text(encoding="utf-8").splitlines()
INTERFACE = json.loads((CASES / "release_1_interface.json").read_text(encoding="utf-8"))


def is_declared(owner, name):
    """Whether a class has a field of this name, which need not be an attribute of the class."""
    listings = ("__annotations__", "__dataclass_fields__", "base_fields")
    return any(name in getattr(owner, listing, {}) for listing in listings)


def check_calls(function, arguments):
    """The released function's longest and shortest calls must bind, in the same order."""
    signature = inspect.signature(function)
    for given in (arguments, [word for word in arguments if not word.endswith("?")]):
        placed = [word.rstrip("?") for word in given if "=" not in word]
        signature.bind(*placed, **{word.rstrip("=?"): 0 for word in given if "=" in word})
        if list(signature.parameters)[: len(placed)] != placed:
            raise TypeError(f"its arguments were {placed}")


def fault_of(line):
    """What has become of one released name, or None if it still works."""
    path, bracket, arguments = line.removesuffix(")").partition("(")
    module, _, qualified = path.partition(":")
    *classes, name = qualified.split(".")
    try:
        owner = import_module(module)
        for part in classes:
            owner = getattr(owner, part)
        if bracket:
            function = inspect.getattr_static(owner, name, None) or getattr(owner, name)
            check_calls(getattr(function, "__func__", function), arguments.split())
        elif not is_declared(owner, name):
            getattr(owner, name)
    except (AttributeError, ImportError, TypeError) as error:
        return f"{path}: {error}"
    return None


def test_every_released_name_imports_and_takes_its_arguments():
    assert len(NAMES) > 1000
    assert list(filter(None, map(fault_of, NAMES))) == []


@pytest.mark.parametrize(
    "line",
    [
        "tables.engine.gone:Round",
        "tables.engine.round:Round.gone",
        "tables.engine.round:Round.apply(self)",
        "tables.engine.round:Round.apply(self entry?)",
        "tables.engine.round:Round.apply(self move)",
        "tables.engine.round:Round.apply(self entry quietly=?)",
    ],
)
def test_a_lost_name_or_a_changed_argument_is_noticed(line):
    assert fault_of(line)


def test_every_released_route_leads_to_its_page():
    assert {path: resolve(path).url_name for path in INTERFACE["routes"]} == INTERFACE["routes"]


@pytest.mark.parametrize(("name", "flags"), INTERFACE["flags"].items())
def test_every_released_command_keeps_its_flags(name, flags):
    parser = load_command_class(get_commands()[name], name).create_parser("manage.py", name)
    assert set(flags) <= set(parser._option_string_actions)
