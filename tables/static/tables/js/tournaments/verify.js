/** What Verify checks of a tournament. It mirrors tables/tournaments/dealing.py, topics.py and receipts.py. */

import { byId, element } from "../page.js";
import { hmacSha256 } from "../sha256.js";
import { differences, fairShuffle } from "../shuffle.js";
import { commitmentCheck, failed, held, noted, receiptChecks, wireVerify } from "../verify.js";
import { witnessed } from "./witness.js";

const FIRST_DRAW = 4;
const INSURANCE = "insurance-0-1";
const LONGEST_TASK_MS = 50;
const points = (card) => (card[0] === "A" ? 1 : Number(card.slice(0, -1)) || 10);

const isBlackjack = (one, other) => one + other === 11 && [one, other].includes(1);

/** Whether a self-paced tournament keeps this shoe. */
function hasRealDecision(shoe) {
  const [first, other, second, up] = shoe.slice(0, FIRST_DRAW).map(points);
  if (isBlackjack(other, up)) return false;
  if (first === second) return first !== 10;
  const hard = first + second;
  return [first, second].includes(1) ? hard + 10 <= 19 : hard >= 9 && hard <= 16;
}

/** A shoe, with its player seed. */
function shoeOf(first, number) {
  const seed = `hand-${number}`;
  return { seed, cards: fairShuffle(first.server_seed, [seed], first.decks) };
}

/** The shoe of each hand, where there is no topic. */
function keptShoes({ self_paced: isSelfPaced, hands }) {
  const kept = [];
  // A hand that was called off has no receipt, but its cards may have been seen.
  for (let number = 1; kept.length <= hands.length; number += 1) {
    const shoe = shoeOf(hands[0], number);
    if (!isSelfPaced || hasRealDecision(shoe.cards)) kept.push(shoe);
  }
  return kept;
}

/** The keys of the squares that a shoe asks about. */
function squaresIn(shoe) {
  const [first, other, second, up] = shoe.slice(0, FIRST_DRAW).map(points);
  const total = [first, second].includes(1) ? `soft-${first + second + 10}` : `hard-${first + second}`;
  const own = isBlackjack(other, up) ? [] : [`${first === second ? `pair-${first}` : total}-${up}`];
  return up === 1 ? [INSURANCE, ...own] : own;
}

/** The square of each hand: all of the topic's, in the order that the seed gives, again and again. */
function squareOfEachHand({ topic, hands }) {
  const key = Uint8Array.from(hands[0].server_seed.match(/../g), (pair) => Number.parseInt(pair, 16));
  const digest = (text) => String.fromCharCode(...hmacSha256(key, new TextEncoder().encode(text)));
  const squares = [];
  for (let turn = 1; squares.length < hands.length; turn += 1) {
    const placed = topic.split(" ").map((square) => ({ square, place: digest(`topic-${turn}:${square}`) }));
    squares.push(...placed.sort((a, b) => (a.place < b.place ? -1 : 1)).map(({ square }) => square));
  }
  return squares.slice(0, hands.length);
}

/** The shoe of each hand of a topic. That can take thousands of shuffles, so the page breathes between them. */
async function topicShoes(receipt) {
  const [first] = receipt.hands;
  const squares = squareOfEachHand(receipt);
  const holding = new Map(squares.map((square) => [square, []]));
  const progress = element("progress", "");
  Object.assign(progress, { max: squares.length, ariaLabel: "Hands found" });
  byId("verdict").replaceChildren(element("p", "Shuffling until each hand's square comes up …", "muted"), progress);
  const kept = [];
  let shuffled = 0;
  let pauseAt = 0;
  for (const square of squares) {
    const firstFree = () => holding.get(square).find((number) => !kept.includes(number));
    progress.value = kept.length;
    while (!firstFree()) {
      shuffled += 1;
      for (const held of squaresIn(shoeOf(first, shuffled).cards)) holding.get(held)?.push(shuffled);
      if (performance.now() > pauseAt) {
        await new Promise((resolve) => setTimeout(resolve));
        pauseAt = performance.now() + LONGEST_TASK_MS;
      }
    }
    kept.push(firstFree());
  }
  return kept.map((number) => shoeOf(first, number));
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

async function checksOf(receipt, code) {
  const [first] = receipt.hands;
  const dealt = receipt.topic ? await topicShoes(receipt) : keptShoes(receipt);
  const faults = receipt.hands.flatMap((hand, index) =>
    handFaults(hand, first, dealt[index]).map((text) => `Hand ${index + 1}: ${text}`),
  );
  return [
    ...receiptChecks(faults, () => held("The seed gives exactly the cards of every hand.")),
    ...(receipt.topic && !faults.length ? [held("Each hand is the one that the seed gives for the topic.")] : []),
    ...memoryChecks(witnessed(code), first, dealt),
  ];
}

wireVerify(checksOf, "This tournament does not verify");
