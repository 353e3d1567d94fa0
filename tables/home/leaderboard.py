"""The leaderboard: the rating, and the boards of play at tables."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.accounts.models import Player
from tables.coach.rated.rating import PROVISIONAL_ANSWERS
from tables.engine.rules import NAMED_RULES, STRIP, rules_name
from tables.history.forms import EVERY_WEEK, BoardFilter
from tables.history.models.summaries import ALL_TIME, week_of
from tables.history.queries import leaderboards
from tables.history.queries.leaderboards import BoardKey, RankedBy
from tables.history.queries.selection import usual_named_game
from tables.learning.drill.queries import rating_board, rating_place
from tables.strategy.games import GAMES
from tables.strategy.my_game import my_game

RATINGS = BoardKey(RankedBy.RATING)


class BoardChoice(NamedTuple):
    """What is asked of a board. A blank part is left open."""

    by: str | None = None
    rules_key: str | None = None
    week: date | None = None

    def fits(self, board: BoardKey) -> bool:
        """Whether a board has all that is asked. To name rules or a week is to ask for tables."""
        if board == RATINGS:
            return self.by == RankedBy.RATING or not any(self)
        return all(not asked or asked == part for asked, part in zip(self, board, strict=True))

    def nearest(self, filled: Sequence[BoardKey], like: BoardKey) -> BoardKey:
        """Of the boards that fit, the most like one of tables. It is empty only if all are."""

        def distance(board: BoardKey) -> tuple[Any, ...]:
            """The rating comes first, then the same rules, the same ranking and the same period."""
            is_other_week = board.week not in (like.week, ALL_TIME)
            differences = board.rules_key != like.rules_key, board.by != like.by, is_other_week
            place = list(NAMED_RULES).index(board.rules_key or like.rules_key)
            return board != RATINGS, *differences, board.week != like.week, place

        named = BoardKey(
            RankedBy(self.by or like.by), self.rules_key or like.rules_key, self.week or like.week
        )
        otherwise = RATINGS if self.fits(RATINGS) else named
        return min(filter(self.fits, filled), key=distance, default=otherwise)


class BoardLink(NamedTuple):
    """A way to a board."""

    label: str
    board: BoardKey
    is_current: bool = False
    is_empty: bool = False

    @property
    def address(self) -> str:
        """The address that names the board in full."""
        by, rules_key, week = self.board
        table = {"rules": rules_key, "week": EVERY_WEEK if week == ALL_TIME else str(week)}
        return reverse("leaderboard", query={"by": by} | (table if rules_key else {}))


@never_cache
@require_safe
def leaderboard_page(request: HttpRequest) -> HttpResponse:
    """The board that the parameters lead to. A bad one is explained and ignored."""
    form, this_week = BoardFilter(request.GET), week_of(timezone.now())
    status = 200 if form.is_valid() else 400
    asked = BoardChoice(*map(form.cleaned_data.get, ("by", "rules", "week")))
    reader = request.user if isinstance(request.user, Player) else None
    ratings = rating_board()
    filled = leaderboards.boards_with_players({ALL_TIME, this_week, asked.week or this_week})
    filled += [RATINGS] if ratings else []
    usual = BoardKey(RankedBy.BETS, asked.rules_key or _usual_game(request, reader), this_week)
    board = asked.nearest(filled, usual)
    context: dict[str, Any] = {
        "form": form,
        "by": board.by,
        "rankings": _rankings(board, filled, usual if board == RATINGS else board),
        "others_have_players": bool(filled),
        "is_open": board.week in (ALL_TIME, this_week),
        "fewest_answers": PROVISIONAL_ANSWERS,
        "fewest_rounds": leaderboards.FEWEST_ROUNDS,
        "fewest_decisions": leaderboards.FEWEST_DECISIONS,
        "week_begins": datetime.combine(this_week, time(), UTC),
    }
    if board == RATINGS:
        context |= {"rows": ratings, "place": reader and rating_place(reader)}
    else:
        context |= _standings(board, reader) | _other_boards(board, filled, this_week)
    return render(request, "home/leaderboard.html", context, status=status)


def _usual_game(request: HttpRequest, reader: Player | None) -> str:
    """The key of the named rule set that the reader plays."""
    key = (usual_named_game(reader) if reader else None) or my_game(request).key
    return key if key in NAMED_RULES else STRIP.key


def _standings(board: BoardKey, reader: Player | None) -> dict[str, Any]:
    """A board of tables, and the reader's place on it."""
    by_bets, key = board.by is RankedBy.BETS, board.rules_key
    rows = leaderboards.leaderboard if by_bets else leaderboards.accuracy_board
    place = leaderboards.place_of if by_bets else leaderboards.accuracy_place
    return {
        "rules": NAMED_RULES[key],
        "week": None if board.week == ALL_TIME else board.week,
        "sunday": board.week + timedelta(days=6),
        "rows": rows(rules_key=key, week=board.week),
        "place": reader and place(reader, rules_key=key, week=board.week),
    }


def _rankings(board: BoardKey, filled: list[BoardKey], like: BoardKey) -> list[BoardLink]:
    """A link for each way to rank, which leads to players if any board of its kind has some."""
    found = {by: BoardChoice(by).nearest(filled, like) for by in RankedBy}
    return [
        BoardLink(by.label, other, by is board.by, other not in filled)
        for by, other in found.items()
    ]


def _other_boards(board: BoardKey, filled: list[BoardKey], this_week: date) -> dict[str, Any]:
    """Links to the games, periods and weeks that rank in the same way and have players."""
    games = {game.key: BoardChoice(board.by, game.key).nearest(filled, board) for game in GAMES}
    games[board.rules_key] = board
    periods = {"This week": this_week, "All time": ALL_TIME}

    def offered(boards: dict[str, BoardKey]) -> list[BoardLink]:
        """Links to those that have players, beside the present one. By itself that is no choice."""
        links = [BoardLink(label, other, other == board) for label, other in boards.items()]
        links = [link for link in links if link.is_current or link.board in filled]
        return [] if all(link.is_current for link in links) else links

    def week(label: str, *, is_later: bool) -> BoardLink | None:
        """A link to the next week with players, in one direction."""
        other = leaderboards.next_with_players(start, is_later=is_later)
        return BoardLink(label, other) if other else None

    # The weeks are reached from all time too, since this week's board may have nobody yet.
    start = board._replace(week=this_week) if board.week == ALL_TIME else board
    return {
        "games": offered({rules_name(key): other for key, other in games.items()}),
        "periods": offered({label: board._replace(week=day) for label, day in periods.items()}),
        "earlier": week("Past weeks" if start != board else "Earlier", is_later=False),
        "later": week("Later", is_later=True) if start.week < this_week else None,
    }
