import re

import pytest
from websockets.exceptions import ConnectionClosedError

from tables.engine.cards import read_cards
from tables.realtime.logins import Login
from tables.tournaments.audit import audit_tournaments
from tables.tournaments.models import Tournament, TournamentStage
from tables.tournaments.services import play
from tables.tournaments.services.change import changing
from tables.tournaments.services.daily import daily_deal, today
from tables.tournaments.sockets import EntrantSocket, ScreenSocket
from tests.helpers.playing import new_player
from tests.helpers.sockets import log_in
from tests.hosting.sites import CLEAN
from tests.tournaments.playing import ACE, SLOW, Event, live
from tests.tournaments.sockets import TournamentSocket, open_rooms

# Every page with a felt holds the drawings of all 52 cards, and forms hold random tokens.
NOISE = re.compile(r'<svg class="sprite".*?</svg>|<input type="hidden"[^>]*>', re.S)


def secrets_in(text, cards="", amounts=()):
    words = [word for card in read_cards(cards) for word in (str(card), card.spoken)]
    return [
        word for word in [*words, *map(str, amounts)] if re.search(rf"(?<![\w.]){word}\b", text)
    ]


def test_no_byte_holds_a_card_a_bet_or_the_seed_before_its_time(server, olga, ann, bob, cat):
    event, wes = Event(live(ACE, hands=1, stack=5000, **SLOW), olga, ann, bob, cat), new_player("w")
    sockets = {
        **{player: TournamentSocket(server, event.code, player) for player in (ann, bob, cat, wes)},
        olga: TournamentSocket(server, event.code, olga, screen=True),
    }
    big_screen = TournamentSocket(server, event.code, screen=True)
    pages = ["", "screen/", "organise/", "results/", "verify/", "receipt.json"]
    pages += [f"players/{event.entry(player).pk}/" for player in event.players]

    def sent_to(player):
        browser = log_in(player)
        answers = [browser.get(event.url + page) for page in pages]
        # An error page is decorated with cards of its own.
        texts = [NOISE.sub("", answer.text) for answer in answers if answer.status_code < 400]
        return "\n".join([sockets[player].drain(), big_screen.drain(), *texts])

    def assert_hidden(cards, amounts=(), *, but=None):
        for player in sockets.keys() - {but}:
            text = sent_to(player)
            assert secrets_in(text, cards, amounts) == [], player
            assert event.tournament.server_seed not in text

    sockets[olga].say("start")
    sockets[ann].reach("betting").play("bet", amount=437)
    sockets[bob].reach("betting").play("bet", amount=10)
    assert_hidden("KC 6D AH 2C KS AD JC QH", [437, 4563, "4,563"], but=ann)
    assert secrets_in(sent_to(ann), "KC 6D AH 2C KS AD JC QH", [437]) == ["437"]

    sockets[cat].reach("betting").play("bet", amount=10)
    for player, move in ((ann, "insure"), (bob, "decline"), (cat, "decline")):
        sockets[player].reach("insurance").play(move)
    sockets[ann].reach("playing").play("hit")
    sockets[bob].reach("playing").play("stand")
    assert_hidden("2C KS AD JC QH", but=ann)
    assert secrets_in(sent_to(ann), "2C KS AD JC QH") == ["KS", "king of spades"]

    sockets[cat].reach("playing").play("surrender")
    assert_hidden("")
    for player in sockets:
        assert len(secrets_in(sockets[player].drain(), "2C AD JC QH")) == 8
    sockets[olga].say("next_hand", hand=1).reach("ended")
    assert event.tournament.server_seed in sent_to(wes)


def test_an_answer_goes_to_its_player_and_to_the_screen_as_a_count(server, olga, ann, bob, cat):
    event = Event(live(**SLOW), olga, ann, bob, cat).start()
    first, second = (TournamentSocket(server, event.code, player).sync() for player in (ann, bob))
    screen = TournamentSocket(server, event.code, olga, screen=True).sync()
    first.play("bet", amount="100$")
    counted = screen.expect("progress", "screen", where=lambda m: m["progress"]["answered"])
    assert counted["progress"] == {"answered": 1, "asked": 3, "waiting": ["bob", "cat"]}
    assert second.drain().count('"type":"table"') == 2

    stale = first.you["turn"] - 1
    assert first.send("bet", turn=stale).expect("stale")["command"] == "bet"
    assert "no hints" in first.refused("hint")
    assert "Only the organiser" in first.refused("pause")
    assert 'needs "hand"' in first.refused("next_hand")
    assert "not valid JSON" in (first.connection.send("{") or first.expect("refusal"))["text"]
    assert "Join it first" in screen.say("hit", turn=1).expect("refusal")["text"]

    with pytest.raises(ConnectionClosedError, match="4404"):
        TournamentSocket(server, daily_deal(today()).code, bob, screen=True).read()

    # With no Redis this process reaches no server, as if the message were lost.
    with changing(event.code) as change:
        change.tournament.hands, change.is_for_everyone = 4, True
    second.until(lambda frame: frame["tournament"]["hands"] == 4)


def test_a_killed_server_resumes_the_hand_with_a_fresh_clock(start_server, olga, ann, bob):
    event, server = Event(live(**SLOW), olga, ann, bob).start().bet(10, 10), start_server()
    TournamentSocket(server, event.code, ann).play("hit")
    server.kill()
    Tournament.objects.update(deadline=event.tournament.created_at)
    server.start()
    player = TournamentSocket(server, event.code, bob).until(lambda frame: frame["clock"] > 2000)
    player.play("surrender").until(lambda frame: "coach" in frame["you"])
    assert (event.stage, event.each("stack")) == (TournamentStage.RESULT, [1010, 995])
    assert list(audit_tournaments()) == []


def test_any_process_serves_any_player(cluster):
    opened = open_rooms(cluster.env, 1, 2, **SLOW)
    [code], servers = opened["codes"], [cluster.server().launch() for _ in range(2)]
    sockets = [
        TournamentSocket(server.wait_until_ready(), code, session=session)
        for server, (_, session) in zip(servers, opened["logins"], strict=True)
    ]
    sockets[0].say("start")
    for stage, command in (("betting", "bet"), ("playing", "hit")):
        for socket in sockets:
            socket.reach(stage).play(command)
    for socket in sockets:
        assert socket.until(lambda frame: "coach" in frame["you"]).you["balance"] == 1010
    assert CLEAN in cluster.do("audit")


def test_the_heartbeat_finds_just_the_sockets_that_a_lost_message_left_behind(olga, ann, bob):
    event = Event(live(ACE, **SLOW), olga, ann, bob).organise("start")

    def opened(kind, player, code=event.code):
        socket = kind()
        socket.scope = {"url_route": {"kwargs": {"code": code}}}
        socket.login, socket.version = Login(player.pk, "", ""), event.tournament.version
        return socket

    players = [opened(EntrantSocket, player) for player in (ann, bob)]
    lost, screen = opened(EntrantSocket, ann, "nosuch"), opened(ScreenSocket, olga)
    assert ScreenSocket.find_behind([deleted := opened(ScreenSocket, ann, "nosuch")]) == [deleted]
    assert EntrantSocket.find_behind([*players, lost]) == ScreenSocket.find_behind([screen]) == []
    play.place_bet(**event.command(ann), amount=10)
    assert EntrantSocket.find_behind([*players, lost]) == players[:1]
    assert ScreenSocket.find_behind([screen]) == [screen]
    event.organise("pause")
    assert EntrantSocket.find_behind(players) == players
