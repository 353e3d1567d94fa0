"""A name for the scripts and styles being served, by which an open page notices an upgrade."""

import hashlib
from functools import cache
from pathlib import Path

_STATIC = Path(__file__).parent.parent / "static"


@cache
def release() -> str:
    """A short digest of the static files."""
    files = sorted(path for path in _STATIC.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]
