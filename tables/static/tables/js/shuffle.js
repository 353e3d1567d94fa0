// The fair shuffle, version 1, and the check of a receipt, with no help from the server.
// It mirrors tables/engine/shuffle.py and receipt.py, down to their sentences.

import { hmacSha256, sha256 } from "./sha256.js";

const VERSION = 1;
const MAX_DECKS = 100;
const MAX_SEATS = 7;
const LISTED_CARDS = 5;
const WORDS = 2 ** 32;
const FIELDS = ["version", "decks", "commitment", "server_seed", "player_seeds", "dealt"];
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const DECK = ["C", "D", "H", "S"].flatMap((suit) => RANKS.map((rank) => rank + suit));

/** The bytes that hexadecimal text stands for. */
function fromHex(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

/** The endless stream of 32-bit words that the seeds determine. */
function* seededWords(serverSeed, playerText) {
  const encoder = new TextEncoder();
  for (let block = 0; ; block += 1) {
    const digest = hmacSha256(serverSeed, encoder.encode(`${playerText}:${block}`));
    const view = new DataView(digest.buffer);
    for (let offset = 0; offset < digest.length; offset += 4) yield view.getUint32(offset);
  }
}

/** The SHA-256 of a server seed, in lower-case hex: what the table shows beforehand. */
export function commitment(serverSeedHex) {
  const digest = sha256(fromHex(serverSeedHex));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The whole shoe that these seeds make, first card first, as codes such as "10H". */
export function fairShuffle(serverSeedHex, playerSeeds, decks) {
  const cards = Array.from({ length: decks }, () => DECK).flat();
  const words = seededWords(fromHex(serverSeedHex), playerSeeds.join(","));
  for (let index = cards.length - 1; index > 0; index -= 1) {
    // Words from the last, partial run would favour low positions.
    const limit = WORDS - (WORDS % (index + 1));
    let word = words.next().value;
    while (word >= limit) word = words.next().value;
    const other = word % (index + 1);
    [cards[index], cards[other]] = [cards[other], cards[index]];
  }
  return cards;
}

/** The codes in a receipt's `dealt`. */
function cardCodes(text) {
  return text.match(/\S+/g) ?? [];
}

/** Whether a value is text of this pattern. */
function isText(value, pattern) {
  return typeof value === "string" && pattern.test(value);
}

/** Why something is not a receipt at all, or null if it has the right form. */
function malformation(receipt) {
  if (receipt === null || typeof receipt !== "object" || Array.isArray(receipt)) {
    return "A receipt must be a JSON object.";
  }
  const missing = FIELDS.filter((field) => !(field in receipt));
  if (missing.length > 0) return `The receipt has no ${missing.join(", ")}.`;

  const must = (field, expected) => `The receipt's ${field} must be ${expected}.`;
  const { version, decks, player_seeds: seeds, dealt } = receipt;
  if (version !== VERSION) return must("version", `the number ${VERSION}`);
  if (!Number.isInteger(decks) || decks < 1 || decks > MAX_DECKS) {
    return must("decks", `a whole number from 1 to ${MAX_DECKS}`);
  }
  for (const field of ["commitment", "server_seed"]) {
    if (!isText(receipt[field], /^[0-9a-f]{64}$/i)) return must(field, "64 hexadecimal digits");
  }
  if (!Array.isArray(seeds) || !seeds.every((seed) => isText(seed, /^[\w-]{1,64}$/))) {
    return must("player_seeds", "a list of seeds, each 1 to 64 of A-Z a-z 0-9 _ -");
  }
  const cards = "cards separated by spaces, such as AS 10H";
  if (typeof dealt !== "string") return must("dealt", cards);
  const wrong = cardCodes(dealt).find((code) => !DECK.includes(code));
  return wrong ? must("dealt", `${cards}, and "${wrong.slice(0, 20)}" is not a card`) : null;
}

/** A sentence for each way in which the cards dealt are not the start of the shoe. */
function cardDifferences(dealt, shoe) {
  const found = [];
  if (dealt.length > shoe.length) {
    found.push(`${dealt.length} cards were dealt, but the shoe holds ${shoe.length}.`);
  }
  const wrong = dealt.slice(0, shoe.length).flatMap((card, index) => {
    const due = shoe[index];
    return card === due ? [] : `Card ${index + 1} was dealt as ${card}, but the seeds give ${due}.`;
  });
  found.push(...wrong.slice(0, LISTED_CARDS));
  if (wrong.length > LISTED_CARDS) {
    found.push(`In all, ${wrong.length} of the ${dealt.length} cards dealt differ.`);
  }
  return found;
}

/**
 * Plain sentences on what does not hold in a receipt (parsed JSON), or none if it holds.
 * A malformed receipt gets one sentence that names the cause. Show them as text, never as HTML.
 */
export function differences(receipt) {
  const cause = malformation(receipt);
  if (cause) return [cause];

  const { server_seed: serverSeed, player_seeds: playerSeeds } = receipt;
  const found = [];
  const digest = commitment(serverSeed);
  const promised = receipt.commitment.toLowerCase();
  if (digest !== promised) {
    found.push(
      `The server seed does not match the commitment: its SHA-256 is ${digest}, not ${promised}.`,
    );
  }
  if (playerSeeds.length > MAX_SEATS) {
    found.push(
      `There are ${playerSeeds.length} player seeds, but a table has only ${MAX_SEATS} seats.`,
    );
  }
  const shoe = fairShuffle(serverSeed, playerSeeds, receipt.decks);
  return [...found, ...cardDifferences(cardCodes(receipt.dealt), shoe)];
}
