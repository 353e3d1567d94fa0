"""Players in the admin."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters

from tables.admin.base import may
from tables.admin.player_steps import DELETE, RESTORE, SET_PASSWORD, SUSPEND, outranks
from tables.admin.steps import Step, StepsAdmin
from tables.engine.errors import RefusalError
from tables.forms.admin import AddPlayerForm, EditPlayerForm
from tables.models import Bankroll, LedgerEntry, Play, Player
from tables.services import accounts

RECENT = 10
_POWERS = ("is_staff", "is_superuser", "groups", "user_permissions")


class StandingFilter(admin.SimpleListFilter):
    """Players online, suspended or running the site."""

    title = parameter_name = "standing"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        """The choices."""
        return [("online", "Online"), ("suspended", "Suspended"), ("staff", "Staff")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        """The players chosen."""
        return {
            "online": queryset.filter(online_until__gt=timezone.now()),
            "suspended": queryset.filter(is_active=False),
            "staff": queryset.filter(is_staff=True),
        }.get(self.value() or "", queryset)


@admin.register(Player)
class PlayerAdmin(StepsAdmin[Player]):
    """Finds, makes and looks after accounts."""

    list_display = ["username", "standing", "email", "date_joined", "last_login"]
    list_filter = [StandingFilter]
    lookups = ("standing",)
    search_fields = ["username", "email"]
    search_help_text = "Any part of a name or an email address."
    ordering = ["-pk"]
    actions = ["suspend", "restore"]
    steps = (SET_PASSWORD, SUSPEND, RESTORE, DELETE)
    form = EditPlayerForm
    filter_horizontal = ["groups", "user_permissions"]
    change_form_template = "admin/player.html"
    fieldsets = [
        (None, {"fields": ["standing", "date_joined", "last_login"]}),
        ("Settings", {"fields": ["email", "time_zone", "is_private"]}),
        ("Permissions", {"fields": _POWERS, "classes": ["collapse"]}),
    ]

    @admin.display(ordering="is_active")
    def standing(self, player: Player) -> str:
        """Whether the player is suspended, online or neither."""
        if not player.is_active:
            return "Suspended"
        online = player.online_until and player.online_until > timezone.now()
        return "Online" if online else "Offline"

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        """Only a superuser hands out powers, and never gives up their own."""
        powers = () if request.user.is_superuser and obj != request.user else _POWERS
        return ["standing", "date_joined", "last_login", *powers]

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        """List the permissions in one query."""
        if db_field.name == "user_permissions":
            kwargs["queryset"] = db_field.related_model.objects.select_related("content_type")
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Only a superuser changes another administrator."""
        return may(request, "change", Player) and (obj is None or outranks(request, obj))

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Django's own delete is off: it would skip the tables. The Delete account step does it."""
        return False

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        """Write only what was edited, so as not to undo what the player did meanwhile."""
        obj.save(update_fields=set(form.changed_data) - set(self.filter_horizontal))

    def page_context(self, request: HttpRequest, row: Player) -> dict[str, Any]:
        """The player's money and latest rounds, as far as this administrator may see them."""
        bankrolls = list(row.bankrolls.order_by("pk"))
        context: dict[str, Any] = {"may_adjust": may(request, "change", Bankroll)}
        if may(request, "view", Bankroll):
            context["bankrolls"] = bankrolls
        if may(request, "view", LedgerEntry):
            # One short read of the index for each bankroll, where one query would sort them all.
            entries = [
                e for bankroll in bankrolls for e in bankroll.entries.order_by("-pk")[:RECENT]
            ]
            context["entries"] = sorted(entries, key=lambda entry: -entry.pk)[:RECENT]
        if may(request, "view", Play):
            context["plays"] = list(row.plays.order_by("-pk")[:RECENT])
        return context

    @method_decorator(sensitive_post_parameters())
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Create an account. Django's view would hash its password inside a transaction."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = AddPlayerForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                accounts.create(form.instance, password=form.cleaned_data["password1"])
            except RefusalError as refusal:
                form.add_error("username", str(refusal))
            else:
                self.log_addition(request, form.instance, "The account is created.")
                messages.success(request, f"{form.instance} can now log in.")
                if not self.has_view_permission(request):
                    return redirect("admin:index")
                return redirect("admin:tables_player_change", form.instance.pk)
        return self.ask(
            request,
            title="Create account",
            explanation="The player starts with the usual bankrolls, even if sign-ups are closed.",
            form=form,
            back=reverse("admin:tables_player_changelist"),
        )

    @admin.action(description="Suspend the chosen players", permissions=["change"])
    def suspend(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        """Suspend several accounts."""
        self._take_for_each(request, SUSPEND, players)

    @admin.action(description="Restore the chosen players", permissions=["change"])
    def restore(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        """Restore several accounts."""
        self._take_for_each(request, RESTORE, players)

    def _take_for_each(
        self, request: HttpRequest, step: Step[Player], players: QuerySet[Player]
    ) -> None:
        """Take a step for those chosen, and say who was out of reach."""
        for player in players:
            if step.permitted(request, player):
                messages.success(request, f"{player}: {step.run(request, player, None)}")
            else:
                messages.error(request, f"{player}: You may not {step.slug} this account.")
