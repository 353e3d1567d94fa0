"""Released names of the felt's HTML, which is in `tables.felt.drawing`."""

from tables.felt.chips import CHIPS
from tables.felt.drawing import DrawnHand, draw_dealer, draw_place
from tables.felt.places import Place

__all__ = ["CHIPS", "DrawnHand", "Place", "draw_dealer", "draw_place"]
