"""The routes and flags that the manual of a release showed still work."""

import json

import pytest
from django.core.management import get_commands, load_command_class
from django.urls import resolve

from tests.cases import CASES

INTERFACE = json.loads((CASES / "release_1_interface.json").read_text(encoding="utf-8"))


def test_every_released_route_leads_to_its_page():
    assert {path: resolve(path).url_name for path in INTERFACE["routes"]} == INTERFACE["routes"]


@pytest.mark.parametrize(("name", "flags"), INTERFACE["flags"].items())
def test_every_released_command_keeps_its_flags(name, flags):
    parser = load_command_class(get_commands()[name], name).create_parser("manage.py", name)
    assert set(flags) <= set(parser._option_string_actions)
