"""The token by which a form acts once. Forms get it through `parts/once.html`."""

import secrets

from django import template

register = template.Library()


@register.simple_tag
def once_token() -> str:
    """A token that no other form has."""
    return secrets.token_urlsafe(16)
