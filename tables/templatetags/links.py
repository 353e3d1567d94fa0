"""What a page can say about its links for other people: {% load links %}."""

from django import template

from tables.views import links

register = template.Library()


@register.simple_tag(takes_context=True)
def links_are_local(context: template.RequestContext) -> bool:
    """Whether the page's links for others open only on this computer."""
    return links.links_are_local(context.request)
