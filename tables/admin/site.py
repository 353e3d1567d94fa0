"""The site's switches in the admin."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.admin.steps import StepsAdmin
from tables.models.site import SiteSettings


@admin.register(SiteSettings)
class SiteSettingsAdmin(StepsAdmin[SiteSettings]):
    """The one row, as one page."""

    fields = ["signups_open"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        """There is only one."""
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """There is always one."""
        return False

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> SiteSettings:
        """The settings, whether or not they have ever been saved."""
        return SiteSettings.current()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Skip the list of one."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        return redirect("admin:tables_sitesettings_change", SiteSettings().pk)
