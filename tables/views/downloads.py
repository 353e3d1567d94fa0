"""Sending a long file without holding it in memory."""

from collections.abc import AsyncIterator, Iterator
from itertools import islice

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

LINES_AT_ONCE = 250


def download(lines: Iterator[str], *, filename: str, content_type: str) -> StreamingHttpResponse:
    """A file of lines that may come from the database. Django would buffer a plain iterator."""

    @sync_to_async
    def read() -> str:
        """The next lines, or nothing at the end."""
        return "".join(islice(lines, LINES_AT_ONCE))

    async def chunks() -> AsyncIterator[str]:
        """The file, a part at a time."""
        while chunk := await read():
            yield chunk

    response = StreamingHttpResponse(chunks(), content_type=content_type)
    response["Content-Disposition"] = content_disposition_header(True, filename) or "attachment"
    response["Cache-Control"] = "private, no-store"
    return response
