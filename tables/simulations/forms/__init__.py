"""The simulator's forms: an order for a new run, and new prices for one that was dealt."""

from tables.simulations.forms.order import OrderForm

__all__ = ["OrderForm"]
