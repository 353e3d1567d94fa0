"""Groups of permissions in the admin. Only a superuser sees them."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as stock_admin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from tables.admin.edits import EditsAdmin
from tables.admin.steps import Step, note


def _delete(request: HttpRequest, group: Group, answer: Any) -> str:
    """Delete a group."""
    message = note(request, group, "The group is deleted.")
    group.delete()
    return message


DELETE = Step[Group](
    "delete",
    "Delete group",
    "Its members lose the permissions that they had through it.",
    permitted=lambda request, _: request.user.is_superuser,
    run=_delete,
    removes=True,
)

# Importing Django's own page for groups has registered it.
admin.site.unregister(stock_admin.Group)  # type: ignore[attr-defined]


@admin.register(Group)
class GroupAdmin(EditsAdmin[Group]):
    """Whoever could change a group could widen their own powers."""

    fields = ["name", "permissions"]
    ordering = ["name"]
    actions = None
    steps = (DELETE,)

    def has_view_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        """Only a superuser sees, adds or changes a group."""
        return request.user.is_superuser

    has_add_permission = has_change_permission = has_view_permission

    def has_delete_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        """Django's own delete is off, in favour of the Delete group step."""
        return False
