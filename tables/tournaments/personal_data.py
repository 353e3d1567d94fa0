"""What tournaments hold on a person: their entries, and what they organised."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone

from tables.accounts.guests import IDLE_DAYS
from tables.accounts.models import Player, lock_players
from tables.accounts.personal_data import ExportSection, PersonalData
from tables.learning.drill.services import MISSES
from tables.tournaments.models import EndReason, Entry, Kind, Tournament, TournamentStage
from tables.tournaments.queries import daily
from tables.tournaments.queries.hands import bot_entries, own_entries, own_tournaments
from tables.tournaments.services import weak_spots
from tables.tournaments.services.change import changing
from tables.tournaments.services.organising import end_as_admin


class TournamentData(PersonalData):
    """Results stay whole, whoever goes."""

    def export(self, player: Player) -> Iterator[ExportSection]:
        """Their entries, any of their bots', and the tournaments that they organised."""
        yield ExportSection("tournament_entries", own_entries(player))
        if player.bot_entries.exists():
            yield ExportSection("tournament_entries_of_bots", bot_entries(player))
        yield ExportSection("tournaments_organised", own_tournaments(player))

    def before_deleting(self, player: Player) -> Iterator[str]:
        """The live tournaments that would end."""
        for tournament in _waiting_for(player):
            yield f"You organise “{tournament.name}”, which will end at once for all its players."

    def erase(self, player: Player) -> None:
        """End the live tournaments that would wait for this organiser, and erase their typed names.

        A guest who was only idle never asked to be forgotten, and a class's results need the name.
        """
        for tournament in _waiting_for(player):
            end_as_admin(tournament.code, EndReason.ORGANISER_DELETED)
        idle_since = timezone.now() - timedelta(days=IDLE_DAYS)
        if not (player.is_guest and player.last_login and player.last_login < idle_since):
            Entry.objects.answered_for_by(player.pk).update(typed_name="", typed_key="")

    def in_use(self) -> Iterator[QuerySet[Entry]]:
        """The entries in tournaments that have not ended. Their guests are kept, however idle."""
        yield Entry.objects.filter(is_practice=False).exclude(
            tournament__stage=TournamentStage.ENDED
        )

    def describe(self, guest: Player) -> Iterator[str]:
        """A guest's entries and daily results."""
        entries = guest.tournament_entries.filter(is_practice=False)
        events = entries.filter(tournament__day=None).order_by("-pk")
        for event, name in events.values_list("tournament__name", "typed_name"):
            yield f"The entry of {name} in {event}" if name else f"Your entry in {event}"
        if deals := entries.exclude(tournament__day=None).count():
            streak = daily.streak(daily.scores_by_day(guest.pk), timezone.localdate())
            with_streak = f", with a {streak}-day streak" if streak else ""
            yield f"{deals} daily deal{pluralize(deals)}{with_streak}"

    def bring_along(self, guest: Player, account: Player) -> Iterator[str]:
        """Make a guest's entries the account's, except where it has its own."""
        # Locks are taken in one order, so that two logins can't deadlock.
        lock_players([guest.pk, account.pk])
        misses: Counter[str] = Counter()
        entered = guest.tournament_entries.order_by("tournament__code")
        for code in list(entered.values_list("tournament__code", flat=True).distinct()):
            with changing(code) as change:
                tournament = change.tournament
                own = tournament.entries.filter(player=account)
                taken = set(own.values_list("is_practice", flat=True))
                # The organiser of homework sees its hands, and so can't be ranked in it.
                is_barred = not tournament.is_live and tournament.is_organised_by(account.pk)
                is_spoiled = tournament.is_spoiled_for(account.pk)
                for entry in tournament.entries.filter(player=guest):
                    if not (is_barred or is_spoiled or entry.is_practice in taken):
                        misses += weak_spots.take_from_holder(entry)
                        change.hand_over(entry, account)
                    elif is_barred:
                        yield f"You organise {tournament.name}, so the guest's entry stays behind."
                    elif not entry.is_practice:
                        whose = "own" if taken else "bot's"
                        yield f"In {tournament.name}, this account's {whose} attempt stands."
                attempt = own.filter(is_practice=False).first()
                if attempt and tournament.is_playing(attempt):
                    # The felt plays a practice if there is one, and a real attempt must come first.
                    own.filter(is_practice=True).delete()
        if misses:
            # Other weak spots merge by keeping the higher count, which would swallow these.
            MISSES.bring_along(guest, account)
            weak_spots.add([(account.pk, misses)])


def _waiting_for(player: Player) -> list[Tournament]:
    """The live tournaments that are running and have no organiser but this player."""
    running = Tournament.objects.filter(kind=Kind.LIVE).exclude(stage=TournamentStage.ENDED)
    theirs = running.filter(Q(organiser=player) | Q(club__members__player=player)).distinct()
    return [each for each in theirs.order_by("code") if each.organiser_ids == {player.pk}]


PERSONAL_DATA = TournamentData()
