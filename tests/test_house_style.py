"""The rules of style that ruff has no check for."""

import ast
import re
from collections import Counter

from tests.server import ROOT

SOURCES = [ROOT / "manage.py", *ROOT.glob("blackjack_site/**/*.py"), *ROOT.glob("tables/**/*.py")]
DEFINITIONS = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def places(is_fault):
    assert len(SOURCES) > 100
    return [
        f"{path.relative_to(ROOT)}:{getattr(node, 'lineno', 1)}"
        for path in SOURCES
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if is_fault(node)
    ]


def test_the_source_has_no_break_or_continue():
    assert places(lambda node: isinstance(node, ast.Break | ast.Continue)) == []


def test_every_module_class_and_function_but_meta_opens_with_a_docstring():
    def is_fault(node):
        is_meta = getattr(node, "name", "") == "Meta"
        return isinstance(node, DEFINITIONS) and bool(ast.get_docstring(node)) == is_meta

    assert places(is_fault) == []


def test_every_refusal_is_given_a_code():
    def lacks_code(node):
        is_refusal = isinstance(node, ast.Call) and ast.unparse(node.func) == "RefusalError"
        return is_refusal and len(node.args) + len(node.keywords) < 2

    assert places(lacks_code) == []


def test_no_two_classes_share_a_name():
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in SOURCES]
    names = Counter(n.name for tree in trees for n in tree.body if isinstance(n, ast.ClassDef))
    djangos = {"Command", "DatabaseWrapper", "Migration"}
    assert {name for name, count in names.items() if count > 1} == djangos


def test_no_signature_changes_when_its_code_moves():
    signing = [path for path in SOURCES if "tables" in path.relative_to(ROOT).parts]
    assert [p.name for p in signing if re.search(r"salt.*__name__", p.read_text())] == []
