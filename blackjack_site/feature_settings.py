"""The feature packages, and the lists of dotted names through which the core reaches them."""

# Each takes nothing, and runs on the table thread of every server, with this pause in seconds.
SWEEPER_JOBS: dict[str, float] = {
    "tables.accounts.guests.remove_idle": 5,
    "tables.play.services.closing.clear_closed_tables": 30,
    "tables.accounts.services.clear_expired_logins": 30,
    "tables.common.once.clear_old_submissions": 60,
    "tables.simulations.queue.clear_old": 600,
    "tables.simulations.runner.wake": 5,
    "tables.tournaments.services.grading.sweep": 3,
}

_TOURNAMENT = r"^ws/tournaments/(?P<code>[a-z0-9]{6})/"
# The consumer for each pattern of a socket's address.
SOCKET_ROUTES: dict[str, str] = {
    f"{_TOURNAMENT}$": "tables.tournaments.live.sockets.EntrantSocket",
    f"{_TOURNAMENT}screen/$": "tables.tournaments.live.sockets.ScreenSocket",
}
