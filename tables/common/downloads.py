"""Sending a long file without holding it in memory, or holding up the tables."""

import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from itertools import islice

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

LINES_AT_ONCE = 100
CACHE_KB = 128
# A part is followed by a rest this many times as long, which leaves the tables most of the time.
REST = 2
# Threads take turns at the interpreter, so each download that ran at once would slow every move.
_one_at_a_time = threading.Lock()


def download(lines: Iterator[str], *, filename: str, content_type: str) -> StreamingHttpResponse:
    """A file of lines that may come from the database. Django would buffer a plain iterator."""
    # Read before the reply begins, so that an outage still gets its error page.
    first = _read(lines)

    async def chunks() -> AsyncIterator[str]:
        """The file, a part at a time."""
        chunk = first
        while chunk:
            yield chunk
            chunk = await sync_to_async(_read)(lines)

    response = StreamingHttpResponse(chunks(), content_type=content_type)
    response["Content-Disposition"] = content_disposition_header(True, filename) or "attachment"
    response["Cache-Control"] = "private, no-store"
    return response


def _read(lines: Iterator[str]) -> str:
    """The next lines, or nothing at the end. No pooled connection waits for a slow client."""
    _give_back_connection()
    with _one_at_a_time:
        began = time.thread_time()
        try:
            with _small_cache():
                part = "".join(islice(lines, LINES_AT_ONCE))
        finally:
            _give_back_connection()
        time.sleep(REST * (time.thread_time() - began))
    return part


@contextmanager
def letting_others_download() -> Iterator[None]:
    """For a download's own lines to use while they wait for something, such as the solver."""
    _one_at_a_time.release()
    try:
        yield
    finally:
        _one_at_a_time.acquire()


@contextmanager
def _small_cache() -> Iterator[None]:
    """Keep SQLite from filling its 2 MB of cache with rows that are read only once."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        [usual] = cursor.execute("PRAGMA cache_size").fetchone()
        cursor.execute(f"PRAGMA cache_size = -{CACHE_KB}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA cache_size = {usual}")


def _give_back_connection() -> None:
    """Return this thread's connection to the pool, if it came from one."""
    if connection.settings_dict["OPTIONS"].get("pool") and not connection.in_atomic_block:
        connection.close()
