"""The admin's steps: a button on a row's page, a page that asks, then one call to a service."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.views.decorators.debug import sensitive_post_parameters

from tables.common.admin.base import GuardedAdmin, M
from tables.engine.errors import RefusalError


@dataclass(frozen=True)
class Step(Generic[M]):
    """Something an administrator does to one row. `run` returns what to tell them afterwards."""

    slug: str
    label: str
    explanation: str
    permitted: Callable[[HttpRequest, M], bool]
    run: Callable[[HttpRequest, M, Any], str]
    applies: Callable[[M], bool] = lambda _: True
    form: Callable[[M, Any], forms.BaseForm] = lambda _, data: forms.Form(data)
    removes: bool = False
    warning: Callable[[M], str] = lambda _: ""


class StepsAdmin(GuardedAdmin[M]):
    """Offers its `steps`. Unlike Django's own forms, they run outside any transaction."""

    steps: tuple[Step[M], ...] = ()
    change_form_template = "common/admin/row.html"

    def get_urls(self) -> list[URLPattern]:
        """An address for each step, ahead of Django's."""
        guard = self.admin_site.admin_view
        own = [
            path(
                f"<int:pk>/{step.slug}/",
                guard(sensitive_post_parameters()(partial(self._take, step=step))),
                name=f"{self.opts.app_label}_{self.opts.model_name}_{step.slug}",
            )
            for step in self.steps
        ]
        return own + super().get_urls()

    def page_context(self, request: HttpRequest, row: M) -> dict[str, Any]:
        """What a row's page shows besides its fields."""
        return {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """A row's page, with the steps that this administrator can take now."""
        row = kwargs["obj"]
        if row is not None:
            steps = [s for s in self.steps if s.permitted(request, row) and s.applies(row)]
            context |= {"title": str(row), "subtitle": None, "steps": steps}
            context |= self.page_context(request, row)
        return super().render_change_form(request, context, *args, **kwargs)

    def ask(self, request: HttpRequest, **context: Any) -> HttpResponse:
        """The page that explains a step and holds its form."""
        context = {**self.admin_site.each_context(request), "opts": self.opts, **context}
        return render(request, "common/admin/step.html", context)

    def list_or_front_page(self, request: HttpRequest) -> str:
        """The address of the list, or of the front page for someone who can't open the list."""
        page = f"{self.opts.app_label}_{self.opts.model_name}_changelist"
        return reverse(f"admin:{page if self.has_view_permission(request) else 'index'}")

    def _take(self, request: HttpRequest, pk: int, step: Step[M]) -> HttpResponse:
        """Ask, and on a valid answer take the step."""
        row = self.get_object(request, str(pk))
        if row is None:
            messages.warning(request, f"That {self.opts.verbose_name} no longer exists.")
            return redirect(self.list_or_front_page(request))
        if not step.permitted(request, row):
            raise PermissionDenied
        pages = f"admin:{self.opts.app_label}_{self.opts.model_name}"
        back = reverse(f"{pages}_change", args=[pk])
        form = step.form(row, request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                messages.success(request, step.run(request, row, form.cleaned_data))
            except RefusalError as refusal:
                form.add_error(None, str(refusal))
            else:
                return redirect(f"{pages}_changelist" if step.removes else back)
        return self.ask(
            request,
            title=step.label,
            subtitle=str(row),
            explanation=step.explanation,
            warning=step.warning(row),
            form=form,
            back=back,
        )


def note(request: HttpRequest, row: Model, message: str) -> str:
    """Write what an administrator did into a row's history, and give the message back."""
    admin.site.get_model_admin(type(row)).log_change(request, row, message)
    return message
