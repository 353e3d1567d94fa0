"""A place at the felt: one seat as everyone sees it."""

from typing import NamedTuple

from tables.engine.money import Currency
from tables.engine.view import SeatView


class Place(NamedTuple):
    """All that the felt shows at one seat. `bet` is on the next round, and `view` on this one."""

    number: int
    name: str
    currency: Currency
    view: SeatView | None = None
    bet: int = 0
    note: str = ""
    is_awaited: bool = False
    doubles_face_down: bool = False
    is_computer: bool = False
    is_guest: bool = False
