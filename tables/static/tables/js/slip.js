/**
 * The bets that a player is putting together: a list of boxes, in the order of `you.open_boxes`.
 * A spot is a box's own circle, MAIN, or one of its side bets, by its key. It holds what was typed or built.
 */

import { sum } from "./chips.js";

export const MAIN = "amount";

/** Only the page builds on this. The server reads the text itself. */
export function amountIn(text = "") {
  const digits = String(text)
    .normalize("NFKC")
    .replace(/[\s$£€¥,]/g, "");
  const amount = Math.floor(Number(digits.replace(/k$/i, "e3").replace(/m$/i, "e6")));
  return Number.isSafeInteger(amount) && amount > 0 ? amount : 0;
}

// Text that is no amount is not blank: it goes to the server, which says what is wrong with it.
const isBlank = (text = "") => /^[\s0]*$/.test(text);
const sideKeys = (box) => Object.keys(box).filter((key) => key !== MAIN && !isBlank(box[key]));

export class Slip {
  boxes = [{ [MAIN]: 0 }];
  /** The spot that the chips, Clear, ×2 and the field act on. */
  chosen = { place: 0, key: MAIN };
  #rules;
  #balance = 0;

  get box() {
    return this.boxes[this.chosen.place];
  }

  get text() {
    return String(this.box[this.chosen.key] ?? 0);
  }

  /** A spot's amount as Deal would place it. Side bets return if their box's bet is raised again meanwhile. */
  amountAt(place, key) {
    const box = this.boxes[place] ?? {};
    const isCapped = box === this.box && this.chosen.key === MAIN;
    return Math.min(amountIn(box[key]), isCapped ? amountIn(box[MAIN]) : Infinity);
  }

  /** Every amount on the slip. */
  get stakes() {
    return this.boxes.flatMap((box, place) => Object.keys(box).map((key) => this.amountAt(place, key))).filter(Boolean);
  }

  get touchesSideBets() {
    return this.boxes.some((box) => sideKeys(box).length) || this.chosen.key !== MAIN;
  }

  get total() {
    return sum(this.stakes);
  }

  /** The most that the chosen spot can hold beside the others. */
  get most() {
    const limit = this.chosen.key === MAIN ? (this.#rules.max_bet ?? Infinity) : amountIn(this.box[MAIN]);
    return this.#inSteps(Math.min(limit, this.#balance - this.#uncappedTotal + amountIn(this.text)));
  }

  get #uncappedTotal() {
    return sum(this.boxes.flatMap((box) => Object.values(box).map(amountIn)));
  }

  /** The fields of the `bet` command. One plain hand is a plain amount. */
  get fields() {
    const staked = this.boxes.filter((box) => !isBlank(box[MAIN]) || sideKeys(box).length);
    const boxes = staked.map((box) => Object.fromEntries([MAIN, ...sideKeys(box)].map((key) => [key, box[key]])));
    const [first = this.boxes[0]] = boxes;
    return boxes.length > 1 || sideKeys(first).length ? { boxes } : { amount: String(first[MAIN]) };
  }

  /** Follow the table's limits, the player's money, and the number of boxes that are free to them. */
  follow(rules, balance, room) {
    const isPoorer = balance < this.#balance;
    this.#rules = rules;
    this.#balance = balance;
    this.#keep((_, place) => place < room);
    if (isPoorer) this.#afford();
  }

  /** Hold just these bets. */
  fill(boxes) {
    this.boxes = boxes.map((box) => ({ ...box }));
    this.chosen = { place: 0, key: MAIN };
  }

  /** Begin again from some bets, or as much of them as can be afforded. */
  reset(boxes) {
    this.fill(boxes);
    this.#afford();
  }

  /** Choose a spot. Any other extra box that was left empty goes. */
  choose(place, key = MAIN) {
    this.capSideBets();
    this.chosen = { place, key };
    this.#keep((box, index) => index === 0 || index === place || !isBlank(box[MAIN]));
  }

  set(text) {
    this.box[this.chosen.key] = text;
  }

  /** Put a bet like the chosen box's on one more, at the start or the end. Returns whether the money was there. */
  addBox(isFirst) {
    const least = this.#rules.min_bet;
    const amount = Math.min(Math.max(least, amountIn(this.box[MAIN])), this.#inSteps(this.#balance - this.total));
    if (amount < least) return false;
    this.capSideBets();
    const place = isFirst ? 0 : this.boxes.length;
    this.boxes.splice(place, 0, { [MAIN]: amount });
    this.chosen = { place, key: MAIN };
    this.choose(place);
    return true;
  }

  /** Take a side bet off, or a whole box. */
  takeOff(place, key = MAIN) {
    if (key === MAIN) return this.#keep((_, index) => index !== place);
    delete this.boxes[place][key];
    this.choose(place);
  }

  /** A side bet comes down with its box's bet, and goes with it. */
  capSideBets() {
    if (this.chosen.key !== MAIN) return;
    const { box } = this;
    const most = amountIn(box[MAIN]);
    if (most < this.#rules.min_bet && !isBlank(box[MAIN])) return;
    for (const key of sideKeys(box)) if (amountIn(box[key]) > most) box[key] = most;
  }

  #keep(isKept) {
    const { box } = this;
    this.boxes = this.boxes.filter(isKept);
    const place = this.boxes.indexOf(box);
    this.chosen = place < 0 ? { place: 0, key: MAIN } : { ...this.chosen, place };
  }

  /** Cut the bets down to the balance. Hands come before side bets, and earlier boxes before later ones. */
  #afford() {
    const least = this.#rules.min_bet;
    if (this.total <= this.#balance) return;
    let left = Math.max(this.#balance, Math.min(least, amountIn(this.boxes[0][MAIN])));
    const cut = (box, key, limit) => {
      const amount = Math.min(amountIn(box[key]), limit, this.#inSteps(left));
      box[key] = amount < least ? 0 : amount;
      left -= box[key];
    };
    for (const box of this.boxes) cut(box, MAIN, Infinity);
    for (const box of this.boxes) for (const key of sideKeys(box)) cut(box, key, box[MAIN]);
    this.#keep((box, place) => place === 0 || box[MAIN] > 0);
  }

  #inSteps(amount) {
    return Math.max(0, amount - (amount % this.#rules.bet_step));
  }
}

/** The bets that a frame shows as placed by its reader, in a slip's order: their own seat, then the nearest. */
export function placedIn({ places, you }) {
  const distance = ({ seat, owner }) => Math.abs(seat - owner);
  const sideBets = ({ side_bets }) => Object.fromEntries(side_bets.map(({ key, stake }) => [key, stake]));
  return places
    .filter(({ seat, bet }) => bet && (you.boxes ?? [you.seat]).includes(seat))
    .sort((one, other) => distance(one) - distance(other))
    .map((place) => ({ [MAIN]: place.bet, ...sideBets(place) }));
}
