"""Bots, with their tokens."""

import json

from django.test import Client

from tables.bots import services, tokens
from tests.helpers.sockets import bearer


def new_bot(owner, name="Robby"):
    """A bot, with its token as `secret`."""
    bot = services.make(owner, name)
    bot.secret = tokens.issue(bot)
    return bot


def call(bot, path, body=None):
    """Ask one of the JSON routes as a bot: a POST if there is a body, else a GET."""
    client = Client(enforce_csrf_checks=True, headers=bearer(bot.secret))
    if body is None:
        return client.get(path)
    return client.post(path, json.dumps(body), content_type="application/json")
