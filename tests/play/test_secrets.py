"""Every byte sent to every client is recorded, and searched for what must not be there yet."""

import json
import re
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from tables.engine.cards import DECK, Card, write_cards
from tables.engine.rules import CASINO, LONDON, STRIP, EarlySurrender
from tests.helpers.playing import Game, new_player, with_chart
from tests.helpers.sockets import Socket, session_of

# The hole card is the 10 of hearts, and the face-down double the jack of diamonds.
LAST_OF_OLD_SHOE = "5C 2S 10H 6D 3S 7C JD"
HIDDEN = [Card.from_code("10H"), Card.from_code("JD")]


def fetch(server, path, session):
    request = Request(server.url + path, headers={"Cookie": f"sessionid={session}"})
    try:
        return urlopen(request).read().decode()
    except HTTPError as error:
        return error.read().decode()


def mentions(text, card):
    # The sprite draws all 52 cards, whatever is dealt.
    text = re.sub(
        r'<svg class="sprite".*?</symbol></svg>|placeholder="[^"]*"', "", text, flags=re.S
    )
    forms = rf"\b{card}\b|{card.spoken}|{card.rank}{card.suit.symbol}"
    return re.findall(rf".{{0,40}}(?:{forms}).{{0,40}}", text)


def rig(shoe, cards, dealt=0):
    """Put cards at a place in a shoe, with low ones after them."""
    rest = [card for card in sorted(DECK, key=lambda c: c.points) if str(card) not in cards.split()]
    shoe.order = write_cards(rest[:dealt]) + f" {cards} " + write_cards(rest[dealt:])
    shoe.dealt = dealt
    shoe.save()


def test_nothing_secret_is_sent_early_even_across_a_reshuffle(server, ann, bob, cat):
    game = Game(ann, bob, rules=CASINO)
    old, new = game.live.shoe, game.live.next_shoe
    rig(old, LAST_OF_OLD_SHOE, dealt=45)
    rig(new, "4S")
    staff = new_player("boss", is_staff=True, is_superuser=True)
    sockets = [Socket(server, game.code, player) for player in (ann, bob, cat, staff)]
    first, second = sockets[:2]

    first.send("show_count", on=True).until(lambda table: "count" in table["you"])
    first.play("bet")
    second.play("bet")
    first.until(lambda table: table["phase"] == "playing").send("hint").expect("hint")
    first.play("double")
    second.until(lambda table: "hit" in table["you"]["commands"]).play("hit")
    second.send("hint").expect("hint")
    second.send("report").expect("report")
    assert second.table["notice"] == "Reshuffling ..."
    sockets.append(Socket(server, game.code, ann))
    round_id, version = game.table.round_id, game.table.version
    paths = [
        "/",
        f"/tables/{game.code}/",
        f"/tables/{game.code}/shoes/",
        f"/rounds/{round_id}/",
        *(f"/shoes/{shoe.pk}/{page}" for shoe in (old, new) for page in ("", "receipt.json")),
        *(f"/players/ann/{page}" for page in ("", "history/", "history.csv", "history.jsonl")),
        "/admin/tables/roundrecord/",
        f"/admin/tables/roundrecord/{round_id}/change/",
        f"/admin/tables/table/{game.table.pk}/change/",
    ]
    sessions = [session_of(player) for player in (ann, cat, staff)]
    early = [fetch(server, path, session) for path in paths for session in sessions]
    early += [message for socket in sockets for message in socket.sync(version).received]
    early += [server.log]

    seeds = [shoe.server_seed for shoe in game.table.shoes.all()]
    assert len(seeds) == 3
    assert not [m for text in early for card in HIDDEN if (m := mentions(text, card))]
    assert not [text for text in early for seed in seeds if seed in text]
    # ann holds 21, which no total may give away either.
    assert re.findall(r'class="total">([^<]*)', first.table["seats"][0]) == ["11 + ?"]

    second.play("stand")
    for socket in sockets:
        last = json.dumps(socket.sync(version + 1).table)
        assert all(mentions(last, card) for card in HIDDEN)
        assert not [text for text in socket.received for seed in seeds if seed in text]
    assert old.server_seed in fetch(server, f"/shoes/{old.pk}/", sessions[1])
    assert new.server_seed not in fetch(server, f"/shoes/{new.pk}/", sessions[1])


def told_of_an_offer(server, game, *players):
    """What players are sent from the deal until the last of them is to answer, less table ids."""
    sockets = [Socket(server, game.code, player) for player in players]
    for socket in sockets:
        socket.play("bet")
    first = sockets[0].until(lambda table: table["phase"] == "early_surrender")
    hint = first.send("hint").expect("hint")
    first.play("play_on")
    frames = [dict(socket.sync(first.table["version"]).table) for socket in sockets]
    for frame in frames:
        frame["shoe"] = frame["shoe"]["cards_left"]
        for name in ("round", "next_shoe", "draws", "clock"):
            del frame[name]
        frame["you"] = {key: value for key, value in frame["you"].items() if "balance" not in key}
    return hint, frames, [text for socket in sockets for text in socket.received]


def test_an_offer_of_early_surrender_is_the_same_whatever_the_hole_card(server, ann, bob):
    rules, told = STRIP.adjusted(early_surrender=EarlySurrender.ANY), []
    for hole in ("AH", "5H"):
        game = Game(ann, bob, rules=rules).stack(f"10C 9C {hole} 6C 7C KS")
        hint, frames, texts = told_of_an_offer(server, game, ann, bob)
        assert not [text for text in texts if mentions(text, Card.from_code(hole))]
        told.append((hint, frames))
    assert told[0] == told[1]
    assert {"surrender", "play_on"} <= set(frames[1]["you"]["commands"])


def test_boxes_side_bets_and_their_prices_are_the_same_whatever_the_hole_card(server, ann, bob):
    with_chart(STRIP)
    told = []
    for player, hole in ((ann, "8H"), (bob, "2S")):
        game = Game(player).stack(f"8C 9H {hole} 8D 10H 7H")
        socket = Socket(server, game.code, player)
        socket.play("bet", boxes=[{"amount": 10, "pairs": 10, "three_card": 10}] * 2).play("stand")
        prices = socket.send("pay_table").expect("pay_table")
        texts = [*socket.received, fetch(server, f"/tables/{game.code}/", session_of(player))]
        assert not [m for text in texts if (m := mentions(text, Card.from_code(hole)))]
        sides = [place["side_bets"] for place in socket.table["places"]]
        told.append((prices, sides, socket.you))
    assert told[0] == told[1]
    assert [side["line"] for box in sides for side in box] == ["Mixed pair", None, None, "Flush"]


def test_with_no_hole_card_the_dealers_second_card_waits_for_the_last_player(server, ann, bob):
    game = Game(ann, bob, rules=LONDON).stack("10C 9C KS 6C 7C AH")
    first, second = (Socket(server, game.code, player).play("bet") for player in (ann, bob))
    first.until(lambda table: table["phase"] == "playing").play("stand")
    second.sync(first.table["version"]).send("hint").expect("hint")
    assert second.table["cards"]["dealer"] == ["KS"]
    ace = Card.from_code("AH")
    assert not [text for text in first.received + second.received if mentions(text, ace)]
    assert mentions(json.dumps(second.play("stand").table), ace)
