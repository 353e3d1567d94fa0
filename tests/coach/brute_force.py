"""Slow values that share nothing with the solver: each possible hole card is dealt outright."""

from collections import Counter
from functools import cache


def total(cards):
    return sum(cards) + 10 * (1 in cards and sum(cards) <= 11)


def listed(counts):
    return tuple(value for value, count in enumerate(counts, 1) for _ in range(count))


def draws(shoe):
    """Each card of a sorted shoe, its chance and what it leaves. A new shoe's cards are text."""
    for card in set(shoe):
        place = shoe.index(card)
        yield int(card), shoe.count(card) / len(shoe), shoe[:place] + shoe[place + 1 :]


class BruteForce:
    """A world is a weight, a hole card and the shoe. Decisions are made over all worlds at once."""

    def __init__(self, rules, up, unseen, *, new_shoe=(), face_down=0, taken=0):
        """Besides the hole card, `face_down` are dealt. Others draw `taken` before the dealer."""
        self.rules, self.up, self.taken = rules, up, taken
        self.new_shoe = tuple(map(str, listed(new_shoe)))
        cards = listed(unseen)
        dealt = [(p, hole, rest) for hole, p, rest in draws(cards) if total((up, hole)) != 21]
        self.worlds = [(p / sum(world[0] for world in dealt), *world) for p, *world in dealt]
        self.clear = sum(p for p, _, _ in dealt)
        if not rules.hole_card:
            self.worlds = [(1, None, cards)]
        self.showdown = cache(self.showdown)
        self.worlds = self.less(self.worlds, face_down)

    def less(self, worlds, cards):
        """The worlds once some more of the old shoe's cards are gone unseen."""
        for _ in range(cards):
            later = Counter()
            for weight, hole, shoe in worlds:
                is_old = shoe and isinstance(shoe[0], int)
                for _, p, rest in draws(shoe) if is_old else [(None, 1, shoe)]:
                    later[hole, rest] += weight * p
            worlds = [(weight, *world) for world, weight in later.items()]
        return worlds

    def showdown(self, mine, dealer, shoe):
        dealer = tuple(filter(None, dealer))
        theirs = total(dealer)
        if theirs == 21 and len(dealer) == 2:
            return -1
        soft_17 = theirs == 17 and sum(dealer) == 7 and self.rules.dealer_hits_soft_17
        if theirs >= 17 and not soft_17:
            return 1 if theirs > 21 else (mine > theirs) - (mine < theirs)
        if not (shoe := shoe or self.new_shoe):
            return 1
        return sum(
            p * self.showdown(mine, tuple(sorted((*dealer, card))), rest)
            for card, p, rest in draws(shoe)
        )

    def stand(self, hand, worlds):
        if total(hand) > 21:
            return -sum(weight for weight, _, _ in worlds)
        worlds = self.less(worlds, self.taken)
        return sum(
            w * self.showdown(total(hand), (self.up, hole), shoe) for w, hole, shoe in worlds
        )

    def after_card(self, hand, worlds, then):
        if not (worlds[0][2] or self.new_shoe):
            return sum(weight for weight, _, _ in worlds)
        by_card = {}
        for weight, hole, shoe in worlds:
            for card, p, rest in draws(shoe or self.new_shoe):
                by_card.setdefault(card, []).append((weight * p, hole, rest))
        return sum(then((*hand, card), later) for card, later in by_card.items())

    def best(self, hand, worlds):
        if total(hand) > 21 - self.rules.stands_on_21:
            return self.stand(hand, worlds)
        return max(self.stand(hand, worlds), self.hit(hand, worlds))

    def hit(self, hand, worlds):
        return self.after_card(hand, worlds, self.best)

    def double(self, hand, worlds):
        return 2 * self.after_card(hand, worlds, self.stand)

    def split(self, hand, worlds):
        """Two hands, each played with no sight of the other's cards."""
        return 2 * self.after_card(hand[:1], worlds, self.split_hand)

    def surrender(self, hand, worlds):
        """Half the bet, or all of it if a late surrender meets a blackjack that was not checked."""
        late = not self.rules.hole_card and self.rules.early_surrender == "no"
        return -0.5 * self.clear - (1 - self.clear) if late else -0.5

    def split_hand(self, hand, worlds):
        rules = self.rules
        if (hand[0] == 1 and rules.split_aces_one_card) or (
            total(hand) == 21 and rules.stands_on_21
        ):
            return self.stand(hand, worlds)
        if rules.double_after_split and rules.double_on.allows(total(hand)):
            return max(self.best(hand, worlds), self.double(hand, worlds))
        return self.best(hand, worlds)
