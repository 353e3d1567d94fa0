"""Admin pages with fields to edit: groups of permissions, and the site's switches."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as stock_admin
from django.contrib.auth.models import Group, Permission
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.accounts.admin.forms import GrantForm, PermissionsField
from tables.accounts.models import SiteSettings
from tables.common.admin.base import M
from tables.common.admin.steps import Step, StepsAdmin, note


class EditsAdmin(StepsAdmin[M]):
    """Saves through an `EditForm`."""

    form: Any = GrantForm

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        """Show groups and permissions as tick boxes."""
        if not db_field.many_to_many:
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.related_model is Permission:
            return db_field.formfield(form_class=PermissionsField, help_text="")
        return db_field.formfield(
            widget=forms.CheckboxSelectMultiple,
            help_text="Groups and permissions count only together with Staff status.",
        )

    def save_model(self, request: HttpRequest, obj: M, form: Any, change: bool) -> None:
        """Write only what was edited."""
        form.save_edits()

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """Do nothing, as `save_model` has written the edits to lists too."""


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


@admin.register(SiteSettings)
class SiteSettingsAdmin(EditsAdmin[SiteSettings]):
    """The site's settings, as one page with no list."""

    fields = ["signups_open", "guests_allowed", "bots_allowed"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        """There is only one row, so none can be added."""
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """The site always has settings, so the row can't be deleted."""
        return False

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> SiteSettings:
        """The settings, whether or not they have ever been saved."""
        return SiteSettings.current()

    def save_model(self, request: HttpRequest, obj: SiteSettings, form: Any, change: bool) -> None:
        """Store the defaults first if there is no row, so that only the edits differ from them."""
        SiteSettings.objects.get_or_create()
        obj._state.adding = False
        super().save_model(request, obj, form, change)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Go straight to the settings, since the list would have one row."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        return redirect("admin:tables_sitesettings_change", SiteSettings().pk)
