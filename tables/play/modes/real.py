"""The real game: a fair shoe, the player's own bankroll, and every round on record."""

from tables.play.modes.mode import Mode

MODE = Mode(
    key="real",
    name="Real",
    kinds=("own", "link", "public", "club"),
    cards_are_typed=False,
    money_is_pretend=False,
    is_recorded=True,
    shoes_are_public=True,
    seats_others=True,
)
