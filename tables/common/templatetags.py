"""Money, links and form tokens in templates. These are built in, so none need load them."""

import io
import re
import secrets

import segno
from django import template
from django.core.exceptions import DisallowedHost
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from tables.common import links
from tables.common.previews import SITE_PREVIEW, Preview
from tables.engine.money import Currency

register = template.Library()
# ISO/IEC 18004 asks for this many blank modules on each side.
QUIET_ZONE = 4


def _typeset(amount: str) -> str:
    """An amount with a true minus sign, which screen readers say and lines don't break at."""
    return amount.replace("-", "−")


@register.filter
def money(units: int, currency: str) -> str:
    """An amount, such as $50 or 500 credits."""
    return _typeset(Currency(currency).amount(units))


@register.filter
def signed(units: int, currency: str) -> str:
    """A gain or loss, such as +$50."""
    return _typeset(Currency(currency).signed(units))


@register.filter
def trend(number: float) -> str:
    """The CSS class for a gain, a loss or neither."""
    return "gain" if number > 0 else "loss" if number < 0 else "even"


@register.filter
def wrapping(address: str) -> str:
    """A web address that may wrap before its path, so that it need not break inside a word."""
    return format_html("{}<wbr>{}", *re.findall(r"^((?:\w+://)?[^/]*)(.*)", address)[0])


@register.simple_tag
def once_token() -> str:
    """A token that no other form has."""
    return secrets.token_urlsafe(16)


@register.simple_tag(takes_context=True)
def links_are_local(context: template.RequestContext) -> bool:
    """Whether the page's links for others open only on this computer."""
    return links.links_are_local(context.request)


@register.simple_tag(takes_context=True)
def link_preview(context: template.Context, preview: Preview | None = None) -> str:
    """The tags from which a chat app draws a link: a page's own preview, or else the site's."""
    # An error page may have no request, or one whose host was refused.
    request = getattr(context, "request", None)
    try:
        origin = request and links.origin_for_previews(request)
    except DisallowedHost:
        origin = None
    values = {"preview": preview or SITE_PREVIEW, "origin": origin}
    return render_to_string("common/preview.html", values) if origin else ""


def qr_svg(link: str) -> str:
    """A link's QR code, as an SVG that fills any size."""
    drawing = io.BytesIO()
    segno.make_qr(link).save(
        drawing, kind="svg", omitsize=True, xmldecl=False, light="#fff", border=QUIET_ZONE
    )
    return drawing.getvalue().decode()


@register.simple_tag
def qr_code(link: str, label: str) -> str:
    """A QR code drawn in the page, so that a secret link needs no address of its own."""
    picture = mark_safe(qr_svg(link))
    return format_html('<div class="qr" role="img" aria-label="{}">{}</div>', label, picture)
