"""The web app manifest, by which a browser installs the site."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

# The light theme's masthead. A manifest has one colour for both themes, until a page gives its own.
GREEN = "#0d422c"
ICONS = (("any", 192), ("any", 512), ("maskable", 512))


# It is no static file, since an installed copy looks for updates at an address that must not move.
@require_safe
@cache_control(private=True, max_age=24 * 60 * 60)
def manifest(request: HttpRequest) -> JsonResponse:
    """The site's name and icons, and that it opens on the lobby with no browser bar."""
    icons = [
        {
            "src": static(f"tables/icons/{purpose}-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for purpose, size in ICONS
    ]
    members = {
        "id": "/",
        "name": "Blackjack",
        "short_name": "Blackjack",
        "description": "Free blackjack with an exact coach, for play money only.",
        "lang": "en",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "theme_color": GREEN,
        "background_color": GREEN,
        "icons": icons,
    }
    return JsonResponse(members, content_type="application/manifest+json")
