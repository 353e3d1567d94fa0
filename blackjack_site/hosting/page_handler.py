"""Django's ASGI handler, with one trip to the page's thread in place of one for each layer."""

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase


class PageHandler(ASGIHandler):
    """Runs the middleware and the view as one blocking call.

    A browser that hangs up, as on a double click, can't cut that call short. So a form that has
    acted always stores its answer, for the second click to find.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        """Chain the middleware as blocking calls, whatever Django asks for."""
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        """Make the page on its thread."""
        return await sync_to_async(self.get_response)(request)
