"""Queries."""


class Happening:
    """To build."""


def happenings(members):
    """To build."""
    return []


def events_panel(reader):
    """To build."""
