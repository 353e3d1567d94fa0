"""QR codes: {% load qr %}."""

import io

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

# ISO/IEC 18004 asks for this many blank modules on each side.
QUIET_ZONE = 4

register = template.Library()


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
