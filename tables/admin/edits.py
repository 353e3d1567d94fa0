"""Admin pages with fields to edit, which never undo a change made since they were opened."""

from typing import Any

from django import forms
from django.contrib.auth.models import Permission
from django.http import HttpRequest

from tables.admin.base import M
from tables.admin.steps import StepsAdmin
from tables.forms.permissions import GrantForm, PermissionsField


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
