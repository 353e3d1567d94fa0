"""What the admin's pages share: read-only rows, fixed filters, search, history and paging by id."""

import re
from collections.abc import Callable
from contextvars import ContextVar
from operator import attrgetter
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.admin.views.main import ChangeList
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html

from tables.common.admin.search import ContainsFolded
from tables.common.case_folding import name_key
from tables.common.models import FormerStaffAction

M = TypeVar("M", bound=Model)
BEFORE = "id__lt"
_PLAIN_VALUE = re.compile(r"[a-z0-9]{1,18}")
# Django gives the methods that draw a list's cells no request.
_reader: ContextVar[HttpRequest | None] = ContextVar("reader", default=None)


def link(model: type[Model], pk: int | None, text: object) -> str:
    """A link to a row's page in the admin, or its text if the reader can't open that page."""
    if pk is None:
        return "-"
    if (request := _reader.get()) and not opens(request, model):
        return str(text)
    url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_change", args=[pk])
    return format_html('<a href="{}">{}</a>', url, text)


def may(request: HttpRequest, verb: str, model: type[Model]) -> bool:
    """Whether an administrator holds a permission. As in Django, change includes view."""
    verbs = ("view", "change") if verb == "view" else (verb,)
    app, name = model._meta.app_label, model._meta.model_name
    return any(request.user.has_perm(f"{app}.{each}_{name}") for each in verbs)


def opens(request: HttpRequest, model: type[Model]) -> bool:
    """Whether an administrator may open a model's list and its rows' pages."""
    return admin.site.get_model_admin(model).has_view_permission(request)


def history_of(row: Model) -> QuerySet[LogEntry]:
    """What the administrators who still have accounts did to a row."""
    return LogEntry.objects.filter(**_concerning(row))


def _concerning(row: Model) -> dict[str, Any]:
    """How the admin's history names a row."""
    return {"content_type": ContentType.objects.get_for_model(row), "object_id": str(row.pk)}


def _drawn(view: Callable[..., Any], request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
    """Call a view and render its page, while `link` knows who is reading."""
    token = _reader.set(request)
    try:
        response = view(request, *args, **kwargs)
        return response.render() if isinstance(response, TemplateResponse) else response
    finally:
        _reader.reset(token)


class GuardedAdmin(admin.ModelAdmin[M]):
    """Filters only by the `lookups` named. Django's default would answer ?log__contains=AS."""

    lookups: tuple[str, ...] = ()
    # The permissions, besides view and change, whose buttons are on these pages.
    also_opened_by: tuple[str, ...] = ()
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    view_on_site = False
    object_history_template = "common/admin/row_history.html"

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Whether a query string may filter so."""
        return lookup in (BEFORE, *self.lookups) and bool(_PLAIN_VALUE.fullmatch(value))

    def has_view_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        """Whoever may press a page's button may open the page."""
        app = self.opts.app_label
        has_button = any(request.user.has_perm(f"{app}.{name}") for name in self.also_opened_by)
        return has_button or super().has_view_permission(request, obj)

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        """Search a field that names no lookup in any letter case, of any alphabet."""
        return [
            name if name.endswith("exact") else f"{name}__{ContainsFolded.NAME}"
            for name in self.search_fields
        ]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        """Fold the words that are sought, so that a code in capitals is found too."""
        return super().get_search_results(request, queryset, name_key(search_term))

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        """A row's admin history, the newest first, with that of administrators since deleted."""
        response = super().history_view(request, object_id, extra_context)
        if isinstance(response, TemplateResponse) and response.context_data:
            row = response.context_data["object"]
            former = FormerStaffAction.objects.filter(**_concerning(row))
            actions = [*history_of(row).select_related("user"), *former]
            response.context_data |= {
                "title": "Admin history",
                "actions": sorted(actions, key=attrgetter("action_time"), reverse=True),
            }
        return response

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """A row's page."""
        return _drawn(super().changeform_view, request, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """The list, headed Players rather than Select player to change."""
        title = str(self.opts.verbose_name_plural).capitalize()
        return _drawn(super().changelist_view, request, {"title": title, **(extra_context or {})})


class ReadOnlyAdmin(GuardedAdmin[M]):
    """Rows that nobody adds, edits or deletes by hand, not even a superuser."""

    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        """History is read-only, so nobody may add to it."""
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        """Nobody may edit a row. A correction goes through a step."""
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        """Nobody may use Django's delete, which would skip the services."""
        return False


class NewestFirst(ChangeList):
    """A list that pages by id, so that every page costs the same however long the list is."""

    def get_ordering(self, request: HttpRequest, queryset: Any) -> list[Any]:
        """Order by id alone, which an index can always supply."""
        return ["-pk"]

    def get_results(self, request: HttpRequest) -> None:
        """Read one page, and one row more to learn whether another follows."""
        rows = list(self.queryset[: self.list_per_page + 1])
        self.result_list = rows[: self.list_per_page]
        self.result_count = len(self.result_list)
        self.full_result_count = None
        self.show_full_result_count = self.show_admin_actions = False
        self.can_show_all = self.multi_page = False
        more = len(rows) > self.list_per_page
        self.older_url = self.get_query_string({BEFORE: rows[-2].pk}) if more else ""
        self.newest_url = self.get_query_string(remove=[BEFORE]) if BEFORE in self.params else ""
        # A new search or filter starts from the newest again.
        self.params.pop(BEFORE, None)
        self.filter_params.pop(BEFORE, None)


class HistoryAdmin(ReadOnlyAdmin[M]):
    """A read-only list that grows with every round played."""

    change_list_template = "common/admin/history_list.html"
    sortable_by = ()

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        """Page by id."""
        return NewestFirst
