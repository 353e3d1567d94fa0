"""A demo: one person types the cards, for pretend money, and nothing counts."""

from tables.play.modes.mode import Mode

MODE = Mode(
    key="demo",
    name="Demo",
    kinds=("demo",),
    badge="Demo",
    cards_are_typed=True,
    money_is_pretend=True,
    is_recorded=False,
    shoes_are_public=False,
    seats_others=False,
)
