/** What Verify checks of a tournament. It mirrors tables/tournaments/dealing.py and receipts.py. */

import { differences, fairShuffle } from "../shuffle.js";
import { commitmentCheck, failed, held, noted, receiptChecks, wireVerify } from "../verify.js";
import { witnessed } from "./witness.js";

const FIRST_DRAW = 4;
const points = (card) => (card[0] === "A" ? 1 : Number(card.slice(0, -1)) || 10);

/** Whether a self-paced tournament keeps this shoe. */
function hasRealDecision(shoe) {
  const [first, other, second, up] = shoe.slice(0, FIRST_DRAW).map(points);
  if (other + up === 11 && [other, up].includes(1)) return false;
  if (first === second) return first !== 10;
  const hard = first + second;
  return [first, second].includes(1) ? hard + 10 <= 19 : hard >= 9 && hard <= 16;
}

/** The shoe of each hand in turn, with its player seed. */
function* shoes({ self_paced: isSelfPaced, hands: [first] }) {
  for (let number = 1; ; number += 1) {
    const seed = `hand-${number}`;
    const cards = fairShuffle(first.server_seed, [seed], first.decks);
    if (!isSelfPaced || hasRealDecision(cards)) yield { seed, cards };
  }
}

function handFaults(hand, first, { seed, cards }) {
  if (hand.server_seed !== first.server_seed || hand.decks !== first.decks) {
    return ["Its server seed or its decks are not those of hand 1."];
  }
  if (hand.player_seeds.join() !== seed) return [`Its one player seed must be ${seed}.`];
  const drawn = hand.dealer_draws.match(/\S+/g) ?? [];
  const due = [...cards].reverse().slice(0, drawn.length).join(" ");
  const back = drawn.join(" ") === due ? [] : [`The dealer drew ${hand.dealer_draws}, but the seed gives ${due}.`];
  return [...differences(hand), ...back];
}

/** Each card that this browser saw in a hand, beside the card that the shoe has for its place. */
function sightings({ player, dealer }, { cards }) {
  const players = [cards[0], cards[2], ...cards.slice(FIRST_DRAW)];
  const dealers = [cards[1], cards[3], ...[...cards].reverse()];
  const pairs = [...player.map((card, at) => [card, players[at]]), ...dealer.map((card, at) => [card, dealers[at]])];
  return pairs.filter(([card]) => card);
}

function memoryChecks(memory, first, dealt) {
  if (!memory) return [noted("This browser did not see the tournament, so only the receipt was checked.")];
  const seen = Object.entries(memory.hands).flatMap(([hand, cards]) =>
    sightings(cards, dealt[hand - 1]).map(([card, due]) => ({ hand, card, due })),
  );
  return [commitmentCheck(memory, first, "This is the commitment that you were shown."), sightingsCheck(seen)];
}

function sightingsCheck(seen) {
  const wrong = seen.find(({ card, due }) => card !== due);
  if (wrong) return failed(`In hand ${wrong.hand} you saw ${wrong.card}, where the seed gives ${wrong.due}.`);
  if (!seen.length) return noted("This browser saw no card.");
  return held(`You saw ${seen.length} cards, and each is in its place.`);
}

function checksOf(receipt, code) {
  const [first] = receipt.hands;
  const source = shoes(receipt);
  // A hand that was called off has no receipt, but its cards may have been seen.
  const dealt = Array.from({ length: receipt.hands.length + 1 }, () => source.next().value);
  const faults = receipt.hands.flatMap((hand, index) =>
    handFaults(hand, first, dealt[index]).map((text) => `Hand ${index + 1}: ${text}`),
  );
  return [
    ...receiptChecks(faults, () => held("The seed gives exactly the cards of every hand.")),
    ...memoryChecks(witnessed(code), first, dealt),
  ];
}

wireVerify(checksOf, "This tournament does not verify");
