"""The stored form of a block's summaries, in each of its versions.

Version 1 maps each rule set to a list of lists, and has no mark. Version 2 is marked and names
every figure. To change it, raise `VERSION` and add a reader: `manage.py rebuild` rewrites the rest.
"""

import json
from collections.abc import Callable
from typing import Any

from tables.models.figures import Level, Results
from tables.models.streaks import Streaks, Swings

VERSION = 2
# What `Summary.to_json` gives, for each rule set.
Summaries = dict[str, list[Any]]
_RECORDS = {"streaks": Streaks, "swings": Swings, "high": Level, "low": Level}


def write(summaries: Summaries) -> str:
    """The text in today's version. Results run to hundreds, so their columns are named once."""
    named = {
        key: {"results": results}
        | {name: record._asdict() for name, record in zip(_RECORDS, records, strict=True)}
        for key, (results, *records) in summaries.items()
    }
    stored = {"version": VERSION, "columns": Results._fields, "summaries": named}
    return json.dumps(stored, separators=(",", ":"))


def read(text: str) -> Summaries:
    """The summaries in a text of any version. An unknown version is a ValueError."""
    stored = dict(json.loads(text))
    version = stored.get("version", 1)
    if version not in _READERS:
        raise ValueError(f"A summary has the unknown version {version}. Run `manage.py rebuild`.")
    return _READERS[version](stored)


def _read_named(stored: dict[str, Any]) -> Summaries:
    """Version 2."""
    if tuple(stored["columns"]) != Results._fields:
        raise ValueError("A summary has unknown columns. Run `manage.py rebuild`.")
    return {
        key: [named["results"], *(list(kind(**named[name])) for name, kind in _RECORDS.items())]
        for key, named in stored["summaries"].items()
    }


_READERS: dict[int, Callable[[dict[str, Any]], Summaries]] = {1: dict, 2: _read_named}
