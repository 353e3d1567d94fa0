"""The admin site. Importing a module here registers its pages."""

from tables.admin import bank, chat, front_page, groups, live_tables, players, rounds, site

__all__ = ["bank", "chat", "front_page", "groups", "live_tables", "players", "rounds", "site"]
