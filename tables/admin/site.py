"""The site's switches in the admin."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.admin.edits import EditsAdmin
from tables.forms.admin import SiteSettingsForm
from tables.models.site import SiteSettings


@admin.register(SiteSettings)
class SiteSettingsAdmin(EditsAdmin[SiteSettings]):
    """The site's settings, as one page with no list."""

    fields = ["signups_open", "guests_allowed"]
    form = SiteSettingsForm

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
