"""The ban on stored copies, which every page passes through."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]


def no_store(get_response: Handler) -> Handler:
    """Keep pages out of the browser's cache. `every-page.js` covers those kept in memory."""

    def answer(request: HttpRequest) -> HttpResponseBase:
        """Answer a request. A view that sets its own policy keeps it."""
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response.setdefault("Cache-Control", "private, no-store")
        return response

    return answer
