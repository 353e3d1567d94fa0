"""Players in the admin."""

from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.formats import localize
from django.views.decorators.debug import sensitive_post_parameters

from tables.accounts import personal_data
from tables.accounts import services as accounts
from tables.accounts.admin.forms import POWERS, AddPlayerForm, EditPlayerForm
from tables.accounts.admin.player_steps import (
    DELETE,
    RESTORE,
    SET_PASSWORD,
    SUSPEND,
    may_take_over,
    outranks,
)
from tables.accounts.admin.settings import EditsAdmin
from tables.accounts.models import NoticeCode, Player
from tables.accounts.visitors import may_study, player_of
from tables.common.admin.base import link, may
from tables.common.admin.steps import Step
from tables.engine.errors import RefusalError

_SETTINGS = {
    "email": NoticeCode.EMAIL,
    "time_zone": NoticeCode.TIME_ZONE,
    "is_private": NoticeCode.PRIVACY,
}


class StandingFilter(admin.SimpleListFilter):
    """Accounts, unless guests, bots or those online, suspended or on the staff are asked for."""

    title = parameter_name = "standing"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        """The choices besides the default."""
        return [
            ("online", "Online"),
            ("suspended", "Suspended"),
            ("staff", "Staff"),
            ("guests", "Guests"),
            ("bots", "Bots"),
        ]

    def choices(self, changelist: Any) -> Any:
        """Label the default choice Accounts, in place of All."""
        default, *others = super().choices(changelist)
        return [{**default, "display": "Accounts"}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        """The players chosen."""
        return {
            "online": queryset.filter(online_until__gt=timezone.now(), owner=None),
            "suspended": queryset.filter(Q(is_active=False) | Q(owner__is_active=False)),
            "staff": queryset.filter(is_staff=True),
            "guests": queryset.filter(is_guest=True),
            "bots": queryset.filter(owner__isnull=False),
        }.get(self.value() or "", queryset.filter(is_guest=False, owner=None))


@admin.register(Player)
class PlayerAdmin(EditsAdmin[Player]):
    """Finds, makes and looks after accounts."""

    list_display = ["username", "standing", "email", "date_joined", "last_login"]
    list_filter = [StandingFilter]
    list_select_related = ["owner"]
    lookups = ("standing",)
    search_fields = ["username", "email"]
    search_help_text = "Any part of a name or an email address."
    ordering = ["-pk"]
    actions = ["suspend", "restore"]
    steps: tuple[Step[Player], ...] = (SET_PASSWORD, SUSPEND, RESTORE, DELETE)
    form = EditPlayerForm
    also_opened_by = ("delete_player",)
    change_form_template = "accounts/admin/player.html"
    readonly_fields = ["standing", "date_joined", "last_login"]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        """Bots have an owner where people have an email address."""
        if request.GET.get("standing") == "bots":
            return ["username", "standing", "owned_by", "date_joined", "last_used"]
        return list(self.list_display)

    @admin.display(description="owner", ordering="owner__username")
    def owned_by(self, bot: Player) -> str:
        """Whose bot it is."""
        return link(Player, bot.owner_id, bot.owner)

    @admin.display(ordering="last_login")
    def last_used(self, bot: Player) -> str:
        """When a bot's token was last presented."""
        return str(localize(timezone.localtime(bot.last_login))) if bot.last_login else "Never"

    @admin.display(ordering="is_active")
    def standing(self, player: Player) -> str:
        """Whether the player is suspended, online or neither, and whether they are a guest."""
        if player.is_active and not player.person.is_active:
            return "Suspended with its owner"
        online = player.online_until and player.online_until > timezone.now()
        state = ("Online" if online else "Offline") if player.is_active else "Suspended"
        return f"{state}, guest" if player.is_guest else state

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        """Only a superuser hands out powers: never to a guest or a bot, and never their own."""
        if obj and obj.is_bot:
            return [(None, {"fields": ["standing", "owned_by", "date_joined", "last_used"]})]
        is_guest = obj is not None and obj.is_guest
        settings = [name for name in _SETTINGS if not (is_guest and name == "email")]
        sets = [(None, {"fields": self.readonly_fields}), ("Settings", {"fields": settings})]
        if request.user.is_superuser and obj != request.user and not is_guest:
            return [*sets, ("Permissions", {"fields": POWERS, "classes": ["collapse"]})]
        return sets

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        """Lock what would open a private account to someone who may not see it.

        One's own email address is changed on the account page, which asks for the password.
        A managed pupil is always private, and is sent no mail.
        """
        locked = list(self.readonly_fields)
        if obj and obj.managed_by_id:
            return [*locked, "email", "is_private"]
        if obj and (obj == request.user or not may_take_over(request, obj)):
            locked.append("email")
        if obj and obj.is_private and not may_study(request.user, obj):
            locked.append("is_private")
        return locked

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Only a superuser changes another administrator. A bot has no settings of its own."""
        is_open = obj is None or (outranks(request, obj) and not obj.is_bot)
        return may(request, "change", Player) and is_open

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Django's own delete is off: it would skip the tables. The Delete account step does it."""
        return False

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        """Save, tell the player what changed, and warn of powers that can't be used."""
        before = Player.objects.get(pk=obj.pk)
        super().save_model(request, obj, form, change)
        tell = partial(accounts.leave_notice, obj, administrator=player_of(request))
        for name, code in _SETTINGS.items():
            if name in form.edited and getattr(before, name) != getattr(obj, name):
                tell(code, old=getattr(before, name), new=getattr(obj, name))
        if set(POWERS) & set(form.edited):
            tell(NoticeCode.PERMISSIONS)
        if not obj.is_staff and any(form.cleaned_data[n] for n in POWERS if n in form.edited):
            messages.warning(
                request,
                "Those powers do nothing until you also tick Staff status, except that creating "
                "accounts works in a teacher's own classes.",
            )

    def page_context(self, request: HttpRequest, row: Player) -> dict[str, Any]:
        """What each feature holds on the player, as far as this administrator may see them."""
        context = {
            "shows_statistics": not row.is_private or may_study(request.user, row),
            "may_take_over": may_take_over(request, row),
        }
        for part in personal_data.parts():
            context |= part.admin_context(request, row)
        return context

    @method_decorator(sensitive_post_parameters())
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Create an account. Django's view would hash its password inside a transaction."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = AddPlayerForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            form.instance.is_private = True
            try:
                accounts.create(form.instance, password=form.cleaned_data["password1"])
            except RefusalError as refusal:
                form.add_error("username", str(refusal))
            else:
                self.log_addition(request, form.instance, "The account is created.")
                messages.success(
                    request, f"The account is created. {form.instance} can now log in."
                )
                if not self.has_view_permission(request):
                    return redirect("admin:index")
                return redirect("admin:tables_player_change", form.instance.pk)
        return self.ask(
            request,
            title="Create account",
            explanation="The player starts with the usual bankrolls, even if sign-ups are closed. "
            "Their page is private until they choose otherwise.",
            form=form,
            back=self.list_or_front_page(request),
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
        """Take a step for those chosen, and say who was out of reach or had no need of it."""
        for player in players:
            if not step.permitted(request, player):
                messages.error(request, f"“{player}”: You may not {step.slug} this account.")
            elif step.applies(player):
                messages.success(request, f"“{player}”: {step.run(request, player, None)}")
            elif not player.person.is_active and player.is_active:
                messages.info(request, f"“{player}”: It comes back when its owner is restored.")
            else:
                state = "is not" if player.is_active else "is already"
                messages.info(request, f"“{player}”: The account {state} suspended.")
