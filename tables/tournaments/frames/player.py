"""Each player's frame: a table's frame with them as seat 0, and their part in the tournament."""

from collections.abc import Collection
from functools import cached_property, lru_cache

from django.contrib.humanize.templatetags import humanize

from tables.coach.remarks import RoundGrades
from tables.common.reading import snapshot
from tables.common.rows import Rows
from tables.engine.cards import read_cards
from tables.engine.inputs import Decider
from tables.engine.rules import Rules
from tables.engine.view import RoundView
from tables.felt.frames import Frame, felt_frame
from tables.felt.status import PLACE_YOUR_BET, Status, StatusCode, question
from tables.tournaments.dealing import SEAT, covered, with_dealer
from tables.tournaments.frames import room
from tables.tournaments.models import Entry, PlayedHand, Tournament, TournamentStage, read_grades
from tables.tournaments.queries.loading import load_entries, load_plays, load_tournament
from tables.tournaments.queries.standings import is_graded, is_over_for, live_placing
from tables.tournaments.services.change import ENDED, LET_BACK, PAUSED, REMOVED, TIME_IS_UP

WATCHING = Status(StatusCode.WATCHING, "You are watching.")
LAST_HAND = "That was the last hand."


@lru_cache(maxsize=1024)
def ordinal(place: int) -> str:
    """A place as it is said, such as 2nd."""
    return str(humanize.ordinal(place))


def status_of(tournament: Tournament, entry: Entry, play: PlayedHand | None) -> Status:
    """What an entrant is asked for, or why they are asked for nothing."""
    rules = tournament.rules
    if entry.is_removed:
        return Status(StatusCode.CLOSED, REMOVED)
    if entry.closes_at and tournament.is_closed_to(entry) and not tournament.is_complete(entry):
        return Status(StatusCode.CLOSED, TIME_IS_UP)
    if tournament.has_ended and not entry.is_practice:
        place = entry.place and f" You finished {ordinal(entry.place)} of {tournament.entrants}."
        reason = tournament.end_reason and f" {tournament.get_end_reason_display()}"
        return Status(StatusCode.CLOSED, ENDED + reason + (place or ""))
    if tournament.is_paused:
        return Status(StatusCode.STOPPED, PAUSED)
    if play and tournament.asks(play) and (asked := question(play.game(rules).view(), SEAT)):
        return asked
    if tournament.is_live:
        return _live_status(tournament, entry, play)
    if entry.finished_at:
        score = f"{entry.hands_right} of {tournament.hands}"
        return Status(StatusCode.ROUND_OVER, f"You played {score} right. {LAST_HAND}")
    return Status(StatusCode.ROUND_OVER, LAST_HAND if tournament.is_complete(entry) else "")


def warning_for(tournament: Tournament, entry: Entry, play: PlayedHand | None) -> str:
    """That a player is back in, or what the dealer does for one who does not answer."""
    is_overtaken = entry.is_away or (play is not None and play.timed_out)
    if entry.is_let_back and tournament.is_playing(entry) and not is_overtaken:
        return LET_BACK
    if tournament.offers_rebuy(entry) and not entry.is_removed:
        return f"A rebuy gives you {tournament.stack:,} chips. They come off your final score."
    if not tournament.is_live or not tournament.is_playing(entry) or tournament.is_out(entry):
        return ""
    if entry.is_away:
        return "Nobody is waiting for you. Until you act, you bet the smallest and stand."
    if play and play.timed_out:
        return "Time ran out, so the dealer answered for you."
    return ""


def _live_status(tournament: Tournament, entry: Entry, play: PlayedHand | None) -> Status:
    """The status of a live entrant who has no decision to make."""
    if tournament.stage == TournamentStage.OPEN:
        return Status(StatusCode.WAITING, f"You're in, {entry.name}. Waiting for the start.")
    if play is None and tournament.is_out(entry):
        return Status(StatusCode.OUT_OF_MONEY, f"You are out of chips. {_way_on(tournament)}")
    if tournament.stage == TournamentStage.BETTING:
        placed = Status(StatusCode.BET_PLACED, "Your bet is placed, and secret until the deal.")
        return placed if play else PLACE_YOUR_BET
    if play is None:
        return Status(StatusCode.NEXT_ROUND, "You join the next hand.")
    if tournament.stage == TournamentStage.RESULT:
        return Status(StatusCode.ROUND_OVER, _place_sentence(tournament, entry))
    return Status(StatusCode.WAITING, "Waiting for the others.")


def _way_on(tournament: Tournament) -> str:
    """What is left for an entrant who is out of chips."""
    if not tournament.allows_rebuys or tournament.first_open_hand > tournament.hands:
        return "Stay and watch!"
    is_open = tournament.stage in (TournamentStage.BETTING, TournamentStage.RESULT)
    return "Rebuy to play on." if is_open else "You can rebuy after this hand."


def _place_sentence(tournament: Tournament, entry: Entry) -> str:
    """Where a hand has left an entrant."""
    _, place, moved = live_placing(entry)
    moves = "You are {} of {}, up {}." if moved > 0 else "You are {} of {}, down {}."
    words = moves if moved else "You are {} of {}."
    return words.format(ordinal(place), tournament.entrants, abs(moved)) if place else ""


def read_frames(code: str, player_ids: Collection[int]) -> dict[int, Frame]:
    """The present frame of each of some players, in a few queries however many they are."""
    with snapshot():
        rows = Rows()
        tournament = load_tournament(rows, code)
        entries = load_entries(rows, tournament, player_ids)
        by_entry = load_plays(rows, tournament, entries.values())
        frames = _Frames(tournament)
        return {
            player_id: frames.of(player_id, entry, by_entry.get(entry.pk) if entry else None)
            for player_id in player_ids
            for entry in [entries.get(player_id)]
        }


class _Frames:
    """Makes the frames of one moment, and works out what they share only once."""

    def __init__(self, tournament: Tournament) -> None:
        """Note the moment's clock."""
        self.tournament = tournament
        self.clock = tournament.seconds_left

    def of(self, player_id: int, entry: Entry | None, play: PlayedHand | None) -> Frame:
        """One player's frame."""
        tournament = self.tournament
        frame = self._entrant_frame(entry, play) if entry else self._watcher_frame()
        if tournament.is_organised_by(player_id):
            frame["you"]["commands"] += room.organiser_commands(tournament)
        if play is None:
            frame["phase"] = room.phase_of(tournament)
        if tournament.stage == TournamentStage.RESULT:
            frame |= self._news
        elif tournament.stage == TournamentStage.BETTING and tournament.hands_done and not play:
            # A page keeps them, so the answer to a bet need not bring them again.
            frame["leaders"] = self._leaders
        return frame

    @cached_property
    def _leaders(self) -> str:
        """The top of the standings."""
        return room.draw_leaders(self.tournament)

    @cached_property
    def _news(self) -> Frame:
        """What the big screen says of the last hand, for those who can't see one."""
        return {"recap": room.draw_recap(self.tournament), "leaders": self._leaders}

    @cached_property
    def _is_graded(self) -> bool:
        """Whether every hand that is over has its grades."""
        return is_graded(self.tournament)

    @cached_property
    def _room_view(self) -> RoundView | None:
        """The cards that everyone was dealt."""
        return room.room_view(self.tournament)

    def _watcher_frame(self) -> Frame:
        """The frame of someone who has not joined."""
        tournament = self.tournament
        frame = felt_frame(
            tournament.rules,
            self._room_view,
            names={SEAT: room.EVERYONE},
            seat=None,
            round_id=tournament.hand,
            status=WATCHING,
            clock=self.clock,
            version=tournament.version,
        )
        return frame | {"tournament": room.facts(tournament) | {"playing": False, "over": True}}

    def _entrant_frame(self, entry: Entry, play: PlayedHand | None) -> Frame:
        """The frame of an entrant. One who has no bet on the hand sees what everyone was dealt."""
        tournament, rules = self.tournament, self.tournament.rules
        hand, is_betting = tournament.hand_of(entry), tournament.stage == TournamentStage.BETTING
        is_onlooker = play is None and self._room_view is not None
        view = self._view(play) if play and not is_betting else self._room_view
        frame = felt_frame(
            rules,
            view,
            names={SEAT: room.EVERYONE if is_onlooker else "You"},
            balance=play.funds(rules) if play and play.net is None else entry.stack,
            commands=_commands(tournament, entry, play),
            turn=tournament.turn_of(entry),
            round_id=hand,
            default_bet=tournament.default_bet(entry),
            bets={SEAT: play.bet} if play and is_betting else None,
            status=status_of(tournament, entry, play),
            clock=self.clock,
            version=tournament.version,
        )
        frame["you"]["in_round"] &= not is_onlooker
        frame["you"]["warning"] = warning_for(tournament, entry, play)
        if play and play.cost is not None:
            frame["you"]["coach"] = _coach(play.grades_json, play.net or 0, rules)
        done = tournament.hands_done if tournament.is_live else entry.hands_played
        frame["tournament"] = room.facts(tournament) | {
            "playing": tournament.is_playing(entry),
            "over": is_over_for(tournament, entry, lambda: self._is_graded),
            "hands_right": entry.hands_right,
            "cost_in_bets": entry.cost_in_bets,
            "hand": hand,
            "hands_left": tournament.hands - done,
            "entry": entry.pk,
            "stack": entry.stack,
            "rebought": entry.rebought,
            "place": entry.place,
            "place_text": ordinal(entry.place) if entry.place else "",
            "left": entry.has_left,
            "removed": entry.is_removed,
        }
        return frame

    def _view(self, play: PlayedHand) -> RoundView:
        """A dealt hand as its player may see it now."""
        tournament = self.tournament
        view = play.game(tournament.rules).view()
        if not tournament.is_live:
            return view
        if tournament.stage in (TournamentStage.RESULT, TournamentStage.ENDED):
            return with_dealer(view, read_cards(tournament.dealer_cards))
        return view if tournament.asks(play) else covered(view, tournament.rules)


@lru_cache(maxsize=1024)
def _coach(grades_json: str, net: int, rules: Rules) -> Frame:
    """The coach's line on a graded hand. Here a stand by the clock counts as the player's own."""
    grades = [grade._replace(by=Decider.PLAYER) for grade in read_grades(grades_json)]
    said = RoundGrades.of(grades).remark(net)
    return {"code": said.code, "text": said.text(rules), "tone": said.tone}


def _commands(tournament: Tournament, entry: Entry, play: PlayedHand | None) -> list[str]:
    """What an entrant may send now."""
    rules = tournament.rules
    if not tournament.is_playing(entry):
        return []
    presence = ["come_back"] if entry.is_away and not tournament.is_out(entry) else []
    presence += ["leave"] if tournament.is_live else []
    if tournament.is_paused:
        return presence
    if tournament.offers_rebuy(entry):
        return ["rebuy", *([] if entry.is_away else ["sit_out"]), *presence]
    if play and tournament.asks(play):
        return [*play.game(rules).moves(SEAT, play.funds(rules)), *presence]
    if tournament.stage == TournamentStage.BETTING and (play or entry.owes_answer):
        return ["take_back" if play else "bet", *presence]
    return presence if tournament.is_live else ["next_hand"]
