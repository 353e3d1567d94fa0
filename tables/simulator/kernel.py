"""The compiled loop that shuffles, deals and tallies. `lookup_tables` fills what it reads.

A mispredicted branch costs as much as half a round, so the common paths look their next step up
instead of testing for it. All that the compiled code depends on is in this file, because numba's
cache notices a change to this file alone.
"""

from typing import Any

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from tables.simulator.compiling import compiled

# Cards are their points. Past the end of a shoe lie cards of no points.
NO_CARD, ACE, TEN = 0, 1, 10
# The moves. The odd ones take a card.
STAND, HIT, SURRENDER, DOUBLE, SPLIT = range(5)
# The stages of a hand, each with its own moves. A pair that may be split is one stage further on.
DEALT, AFTER_SPLIT, SPLIT_ACE, BEFORE_CHECK, DRAWN, NO_CHOICE = 0, 2, 4, 6, 8, 10
# What a finished hand needs of the dealer, as bits.
SECOND_CARD, WHOLE_HAND = 1, 2
# The dealer's hand is a number: an up card alone is its points, and from here on it is finished.
DEALER_DONE, DEALER_BUST, DEALER_BLACKJACK = 32, 37, 38
# Whole counts are numbered from 0 upward, with a count of zero in the middle. The next number is
# the chart's, for a player who ignores the count.
ZERO, COUNTS = 50, 101
BY_CHART = COUNTS
# A count is worked out with this many binary places, which is exact for any shoe and any tags.
PLACES = 40
# One number holds two tags, or two running counts: for play, and this many bits up for betting.
BETTING = 32
# A shoe starts here. Before it lie the last cards of the old shoe, if that ran out in this round.
START = 2048
ROOM = START + 5200 + START
MOST_HANDS, MOST_BOXES = 1000, 3

# `cuts` has the cut card's place for each number of boxes. `factors` turn a running count into
# the count that is used, once the cards before each place are seen. The sizes of `moves` are no
# powers of two, or one hand's moves at each count would compete for one place in the CPU's cache.
GAME = np.dtype(
    [
        ("others", "i8"),
        ("end", "i8"),
        ("cuts", "i8", MOST_BOXES + 1),
        ("margin", "i8"),
        ("most_hands", "i8"),
        ("start", "i8"),
        ("tags", "i8", 16),
        ("rounding", "i8", 2),
        ("factors", "i8", ROOM),
        ("left", "u2", ROOM),
        ("hole_card", "?"),
        ("reshuffles", "?"),
        ("counts", "?"),
        ("deviates", "?"),
        ("hides_doubles", "?"),
        ("early_surrender", "?"),
        ("boxes", "u1", COUNTS),
        ("insures", "u1", COUNTS + 1),
        ("two_cards", "u1", (2, 16, 16)),
        ("after", "u1", (4, 64, 16)),
        ("needs", "u1", 64),
        ("dealer", "u1", (64, 16)),
        ("pays", "i1", (64, 64)),
        ("moves", "u1", (COUNTS + 1, NO_CHOICE + 2, TEN + 1, 64)),
    ],
    align=True,
)
# `running` is the running counts before each card. `hidden` is the face-down cards: how many,
# their count, and the place of the last. `picks` is where the shuffle takes each card from.
TABLE = np.dtype(
    [
        ("random", "u8"),
        ("shoes", "i8"),
        ("hidden_cards", "i8"),
        ("hidden_count", "i8"),
        ("hidden_at", "i8"),
        ("running", "i8", ROOM),
        ("cards", "u1", ROOM),
        ("picks", "u2", ROOM),
        ("hands", "u1", MOST_BOXES * MOST_HANDS),
    ],
    align=True,
)

Record = Any
inlined = register_jitable(forceinline=True)
# An index that can't be negative spares numba's test for counting from the end.
unsigned = np.uint64


@compiled
def deal(
    games: NDArray[np.void],
    tables: NDArray[np.void],
    given: NDArray[np.uint8],
    counts: NDArray[np.uint8],
    results: NDArray[np.int16],
    sums: NDArray[np.int64],
) -> None:
    """Play one box for as many rounds as `results` holds, from the `given` shoes if there are any.

    Each round's betting count goes in `counts`, and the player's result, in tenths of a box's bet,
    in `results`. A row of `sums` gains a count's rounds, their results and the squares of those.
    """
    _deal(games[0], tables[0], given, counts, results, sums, False)


@compiled
def deal_boxes(
    games: NDArray[np.void],
    tables: NDArray[np.void],
    given: NDArray[np.uint8],
    counts: NDArray[np.uint8],
    results: NDArray[np.int16],
    sums: NDArray[np.int64],
) -> None:
    """Do as `deal` does, with the game's boxes at each count. One box pays nothing for this."""
    _deal(games[0], tables[0], given, counts, results, sums, True)


@inlined
def _deal(
    game: Record,
    table: Record,
    given: NDArray[np.uint8],
    counts: NDArray[np.uint8],
    results: NDArray[np.int16],
    sums: NDArray[np.int64],
    has_boxes: bool,
) -> None:
    """The loop of both, which is compiled with `has_boxes` as a constant."""
    done, at, ready = 0, START, START
    table.running[START] = game.start
    count = _betting_count(game, table, at)
    while done < len(results):
        boxes = int(game.boxes[count]) if has_boxes else 1
        end, result = _play_round(game, table, at, boxes, has_boxes)
        if end <= ready or (ready == game.end and not game.reshuffles):
            counts[unsigned(done)], results[unsigned(done)] = count, result
            sums[count, 0] += 1
            sums[count, 1] += result
            sums[count, 2] += result * result
            done, at = done + 1, end
            if at >= game.cuts[unsigned(boxes)]:
                at, ready = START, _new_shoe(game, table, given)
            count = _betting_count(game, table, at)
            # As at a table, more boxes may bring on a shuffle once their bets are placed.
            if has_boxes and at >= game.cuts[game.boxes[count]]:
                at, ready = START, _new_shoe(game, table, given)
        # Otherwise the round reached cards that are not shuffled yet, and is played again.
        elif ready < game.end:
            ready = _shuffle(game, table, given, ready)
        else:
            at, ready = _carry_over(game, table, at), START


@inlined
def _new_shoe(game: Record, table: Record, given: NDArray[np.uint8]) -> int:
    """Shuffle between rounds, and return how far the new shoe is ready."""
    table.shoes += 1
    table.running[START] = game.start
    return int(_shuffle(game, table, given, START))


@register_jitable
def _shuffle(game: Record, table: Record, given: NDArray[np.uint8], ready: int) -> int:
    """Shuffle on from `ready` to a little past the cut card, and return how far that is."""
    end, random = game.end, table.random
    # In mid-round, the count before a new shoe's first card is still the old shoe's last.
    running = game.start if ready == START else table.running[ready]
    stop = min(max(ready, game.cuts[1]) + game.margin, end)
    # Fisher-Yates, driven by SplitMix64. In a loop of their own, many picks are made at once.
    for at in range(ready, stop):
        random += unsigned(0x9E3779B97F4A7C15)
        bits = (random ^ (random >> unsigned(30))) * unsigned(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> unsigned(27))) * unsigned(0x94D049BB133111EB)
        ahead = (bits >> unsigned(16)) * unsigned(end - at) >> unsigned(48)
        table.picks[unsigned(at)] = unsigned(at) + ahead
    for at in range(ready, stop):
        if len(given):
            card = given[table.shoes % len(given), at - START]
        else:
            other = table.picks[unsigned(at)]
            card = table.cards[other]
            table.cards[other] = table.cards[unsigned(at)]
        table.cards[unsigned(at)] = card
        running += game.tags[card]
        table.running[unsigned(at + 1)] = running
    table.random = random
    return int(stop)


@register_jitable
def _carry_over(game: Record, table: Record, at: int) -> int:
    """Lay the last cards of a shoe before the next one, and return where they now begin."""
    size = game.end - START
    if at < size:
        raise OverflowError("One round has taken more cards than there is room for.")
    for place in range(at, game.end):
        table.cards[place - size] = table.cards[place]
        table.running[place - size] = table.running[place]
    table.running[START] = table.running[game.end]
    table.shoes += 1
    return int(at - size)


@inlined
def _play_round(
    game: Record, table: Record, start: int, boxes: int, has_boxes: bool
) -> tuple[int, int]:
    """Deal from `start`. Return where the next round starts, and the last `boxes` seats' result."""
    others = game.others
    seats = others + boxes
    dealt = start + 2 * seats + 1 + game.hole_card
    up = dealer = _card(table, start + seats)
    table.hidden_cards = table.hidden_count = 0
    if game.hole_card:
        up = _card(table, dealt - 1)
        table.hidden_cards, table.hidden_count = 1, game.tags[dealer]
        table.hidden_at = start + seats
        dealer = game.dealer[up, dealer]
    count = BY_CHART
    if game.counts and (up == ACE or game.early_surrender):
        count = _count_seen(game, table, dealt)
    insures = (up == ACE) & (game.insures[unsigned(count)] > 0) & (dealt <= game.end)

    at, needs, held, insured = dealt, 0, 0, boxes
    for seat in range(seats):
        first, second = _card(table, start + seat), _card(table, start + seats + 1 + seat)
        deviates = game.deviates and seat >= others
        # Only the player's own hands are kept. The next seat's are written over any others.
        held = held if has_boxes and seat > others else 0
        early = STAND
        if game.early_surrender and dealt <= game.end:
            hand, stage = game.two_cards[0, first, second], BEFORE_CHECK + (first == second)
            early = _move(game, count if deviates else BY_CHART, stage, up, hand)
        if early == SURRENDER:
            table.hands[unsigned(held)] = game.after[SURRENDER, hand, NO_CARD]
            held, insured = held + 1, insured - (seat >= others)
        else:
            over = (dealer == DEALER_BLACKJACK) | (at > game.end)
            at, held, need = _play_seat(game, table, at, held, first, second, up, over, deviates)
            needs |= need

    insured *= insures
    dealer, drawn = _play_dealer(game, table, at, dealer)
    if not game.hole_card:
        checks = ((needs & SECOND_CARD) | (insured > 0)) & ((up == ACE) | (up == TEN))
        at += checks & (needs < WHOLE_HAND)
    at += drawn * (needs >> 1)
    if at > game.end and dealer != DEALER_BLACKJACK:
        dealer = DEALER_BUST
    result = insured * (15 * (dealer == DEALER_BLACKJACK) - 5)
    result += game.pays[table.hands[0], unsigned(dealer)]
    while held > 1:
        held -= 1
        result += game.pays[table.hands[held], unsigned(dealer)]
    return at, result


@inlined
def _play_seat(
    game: Record,
    table: Record,
    at: int,
    kept: int,
    first: int,
    second: int,
    up: int,
    over: bool,
    deviates: bool,
) -> tuple[int, int, int]:
    """Play a seat into `table.hands`, after the hands that are `kept` there.

    Return the next card's place, how many hands are now there, and what the seat's need of the
    dealer. A seat has no choice once the round is `over`.
    """
    hand = game.two_cards[0, first, second]
    stage = DEALT + (first == second) + over * NO_CHOICE
    held, done, needs = kept + 1, kept, 0
    while done < held:
        move = _choose(game, table, at, stage, up, hand, deviates)
        if move == SPLIT:
            held += 1
        else:
            if game.hides_doubles and move == DOUBLE:
                _hide(game, table, at)
            hand = game.after[move, hand, _card(table, at)]
            # One more card is looked up, wanted or not, so that few hands enter the loop. Only a
            # hit leaves a choice, so the count after one need not wait for the first move.
            after_hit, at = at + 1, at + (move & 1)
            move = _choose(game, table, after_hit, DRAWN, up, hand, deviates)
            hand = game.after[move, hand, _card(table, at)]
            at += move
            while _choose(game, table, at, DRAWN, up, hand, deviates) == HIT:
                hand = game.after[HIT, hand, _card(table, at)]
                at += 1
            table.hands[unsigned(done)] = hand
            done, needs = done + 1, needs | game.needs[hand]
        if done < held:
            second = _card(table, at)
            at += 1
            hand = game.two_cards[1, first, second]
            stage = SPLIT_ACE if first == ACE else AFTER_SPLIT
            stage += first == second and held - kept < game.most_hands
    return at, held, needs


@inlined
def _play_dealer(game: Record, table: Record, at: int, dealer: int) -> tuple[int, int]:
    """How the dealer's hand would end, and with how many more cards."""
    drawn = 0
    # A finished hand ignores a card, so the first few need no test.
    for ahead in range(3):
        drawn += dealer < DEALER_DONE
        dealer = game.dealer[dealer, _card(table, at + ahead)]
    while dealer < DEALER_DONE:
        dealer = game.dealer[dealer, _card(table, at + drawn)]
        drawn += 1
    return dealer, drawn


@inlined
def _choose(
    game: Record, table: Record, at: int, stage: int, up: int, hand: int, deviates: bool
) -> Any:
    """The move for a hand, by the count of the cards before `at` if the seat deviates."""
    if deviates:
        return _move(game, _count_seen(game, table, at), stage, up, hand)
    return _move(game, BY_CHART, stage, up, hand)


@inlined
def _move(game: Record, count: int, stage: int, up: int, hand: int) -> Any:
    """The move for a hand at a count."""
    return game.moves[unsigned(count), unsigned(stage), up, hand]


@inlined
def _count_seen(game: Record, table: Record, at: int) -> int:
    """The playing count of the face-up cards before `at`."""
    running = table.running[unsigned(at)]
    # Only a round that spans two shoes needs the second test.
    if table.hidden_at >= START or _in_this_shoe(game, table.hidden_at, at):
        return _whole_count(game, np.int32(running - table.hidden_count), at - table.hidden_cards)
    return _whole_count(game, np.int32(running), at)


@inlined
def _betting_count(game: Record, table: Record, at: int) -> Any:
    """The betting count of the cards before `at`, between two rounds."""
    # The half makes up for what a playing count below zero has borrowed.
    running = (table.running[unsigned(at)] + (1 << BETTING - 1)) >> BETTING
    return unsigned(_whole_count(game, running, at))


@inlined
def _whole_count(game: Record, running: Any, seen: int) -> int:
    """The number of the count that a running count makes, rounded as the player rounds it."""
    exact = running * game.factors[unsigned(seen)] + game.rounding[unsigned(running < 0)]
    return int(min(max(exact >> PLACES, 0), COUNTS - 1))


@inlined
def _hide(game: Record, table: Record, at: int) -> None:
    """Keep the card at `at` out of the count."""
    if not _in_this_shoe(game, table.hidden_at, at + 1):
        table.hidden_cards = table.hidden_count = 0
    table.hidden_cards += 1
    table.hidden_count += game.tags[_card(table, at)]
    table.hidden_at = at


@inlined
def _in_this_shoe(game: Record, place: int, at: int) -> bool:
    """Whether the card at `place` came from the same shoe as the last card before `at`."""
    return bool(at - place + game.left[unsigned(at)] <= game.end - START)


@inlined
def _card(table: Record, at: int) -> Any:
    """The card at a place."""
    return table.cards[unsigned(at)]
