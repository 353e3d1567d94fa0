"""The Django app of the simulator's page."""

from django.apps import AppConfig


class SimulationsConfig(AppConfig):
    """Registers the table of runs and its migrations."""

    name = "tables.simulations"
    label = "simulations"
