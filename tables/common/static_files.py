"""Every script, style sheet and image, in memory and under one digest of them all.

Their addresses begin `/static/<digest>/`. An import or a `url()` is relative, so it keeps the
digest, and no file has to be rewritten.
"""

import gzip
import hashlib
import mimetypes
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

DIGEST_LENGTH = 12
# An editor's working files.
IGNORED = [".*", "*~"]


@dataclass(frozen=True)
class StaticFile:
    """One file, as it was when it was read."""

    name: str
    body: bytes

    @cached_property
    def digest(self) -> str:
        """A short digest of the content."""
        return _digest(self.body)

    @cached_property
    def zipped(self) -> bytes:
        """The content, compressed with gzip."""
        return gzip.compress(self.body, compresslevel=6, mtime=0)

    @cached_property
    def content_type(self) -> str:
        """The media type, with the charset if it is text."""
        kind = mimetypes.guess_type(self.name)[0] or "application/octet-stream"
        return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind


class StaticFiles:
    """All the files of all the apps. They are read at once, so the digest is of what is served."""

    def __init__(self) -> None:
        """Read them."""
        self.by_name = {
            name: StaticFile(name, path.read_bytes()) for name, path in _paths().items()
        }
        listing = sorted(f"{name} {file.digest}" for name, file in self.by_name.items())
        self.digest = _digest("\n".join(listing).encode())


@cache
def static_files() -> StaticFiles:
    """The files as this process first found them."""
    return StaticFiles()


def find_static(name: str) -> StaticFile | None:
    """The file of this name. In debug mode it is read anew, so that an edit shows."""
    if not settings.DEBUG:
        return static_files().by_name.get(name)
    path = _paths().get(name)
    return StaticFile(name, path.read_bytes()) if path else None


class DigestStorage(StaticFilesStorage):
    """Gives `{% static %}` its addresses."""

    def url(self, name: str | None) -> str:
        """A file's address, with the digest unless debug mode lets the files change."""
        return super().url(name if settings.DEBUG else f"{static_files().digest}/{name}")


def _paths() -> dict[str, Path]:
    """Where each file is. Of two with one name, the earlier app's counts."""
    found = [pair for finder in finders.get_finders() for pair in finder.list(IGNORED)]
    return {name: Path(storage.path(name)) for name, storage in reversed(found)}


def _digest(content: bytes) -> str:
    """The start of a SHA-256, in hexadecimal."""
    return hashlib.sha256(content).hexdigest()[:DIGEST_LENGTH]
