"""The supported API: its examples run, and its packages stay light."""

import doctest
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec

import pytest

from tables.engine.rules import VARIATIONS
from tests.server import ROOT

WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for package in ("engine", "coach")
    for path in sorted((ROOT / "tables" / package).glob("*.py"))
    if ">>>" in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_in_docstrings_run(module):
    failed, tried = doctest.testmod(import_module(module))
    assert (failed, tried > 0) == (0, True)


def test_the_examples_in_the_manual_run():
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    if not find_spec("numba"):
        text = text.split("## Simulate")[0]
    examples = doctest.DocTestParser().get_doctest(text, {}, "api.md", "docs/api.md", 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 10) == (0, True)


@pytest.mark.parametrize("name", ["engine", "coach", "simulator"])
def test_every_declared_name_exists(name):
    package = import_module(f"tables.{name}")
    assert package.__all__
    assert [each for each in package.__all__ if not hasattr(package, each)] == []


def test_importing_the_api_loads_neither_django_nor_numpy():
    program = "import sys, tables.coach, tables.engine; print({'django', 'numpy'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT) == b"set()\n"


def test_the_manual_names_every_variation():
    text = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    assert [name for name in VARIATIONS if f"`{name}`" not in text] == []
