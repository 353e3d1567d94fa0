"""What a table shows, without a socket."""

import json

from tables.play.frames.picture import Picture


def frame_of(game, player=None):
    return json.loads(Picture.of(game.live).frame_for((player or game.host).pk))


def notice_of(game):
    return frame_of(game)["notice"]
