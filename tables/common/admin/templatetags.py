"""Links between the admin's pages, or plain text: `{% load admin_links %}`."""

from typing import Any

from django import template
from django.apps import apps
from django.urls import reverse
from django.utils.html import format_html

from tables.common.admin.base import opens

register = template.Library()

# The order of the navigation: people and what they do now, then the records, then the settings.
_SECTIONS = (
    "Player Club Table Tournament ChatLine RoundRecord Play Bankroll LedgerEntry SiteSettings"
)


@register.filter
def in_order(apps_shown: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The lists that the reader may open, from all of Django's apps."""
    places = {name: place for place, name in enumerate(_SECTIONS.split())}
    models = [model for app in apps_shown for model in app["models"] if model["admin_url"]]
    return sorted(models, key=lambda model: places.get(model["object_name"], len(places)))


@register.simple_tag(takes_context=True)
def row_link(context: template.RequestContext, model: str, pk: int, *words: object) -> str:
    """A link to a row's page."""
    url = reverse(f"admin:tables_{model}_change", args=[pk])
    return _link(context, model, url, " ".join(map(str, words)))


@register.simple_tag(takes_context=True)
def list_link(context: template.RequestContext, model: str, text: str, query: str = "") -> str:
    """A link to a list."""
    return _link(context, model, reverse(f"admin:tables_{model}_changelist") + query, text)


def _link(context: template.RequestContext, model: str, url: str, text: str) -> str:
    """The link, or its text alone."""
    is_open = opens(context.request, apps.get_model("tables", model))
    return format_html('<a href="{}">{}</a>', url, text) if is_open else text
