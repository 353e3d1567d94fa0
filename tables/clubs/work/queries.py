"""Queries."""


class Task:
    """To build."""


def tasks_of(members):
    """To build."""
    return []


def work_panel(reader):
    """To build."""
