/** The dealing animation: frames are shown in turn, and each one's result waits for its last card. */

import { cardsIn, describeHands, holdBack, layOut } from "./felt.js";
import { fit } from "./fit.js";
import { calm, clearFlights, noteCards } from "./flights.js";
import { all } from "./page.js";
import { endMoment, Payouts } from "./payouts.js";
import { prefers } from "./preferences.js";
import { playSound } from "./sounds.js";

// The server's clocks allow the normal pace for each card.
const NORMAL_MS = 350;
const PACES = { slow: 600, normal: NORMAL_MS, fast: 170, instant: 0 };
const CARDS_IN_A_DECK = 52;
// A counter's last look at a hand that is about to be swept away, at the least.
const LOOK_MS = 700;
const OUT_OF_SIGHT_POLL_MS = 200;
const pass = () => {};
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const isOutOfSight = () => document.hidden || all("[data-overlay][open]").some((overlay) => overlay.offsetParent);

/** Wait while a counter looks at the felt. If they can't see it when the time is up, it starts again. */
export async function whileWatched(ms) {
  await sleep(ms);
  if (!isOutOfSight()) return;
  while (isOutOfSight()) await sleep(OUT_OF_SIGHT_POLL_MS);
  await whileWatched(ms);
}

export class Dealing {
  #queue = [];
  #last = null;
  #shown = new Map();
  #swept = new Set();
  isBusy = false;

  /**
   * `onStart(frame, isUndealt)` comes before a frame's first card, and `onCard(unlanded)` after each. If the
   * deal's own cards are among them, `isUndealt`, and `onDealt(frame)` follows those. `onEnd(frame, words)`
   * comes after the last, with the cards in words. The first frame is shown at once, unless `dealsFirst`.
   */
  constructor(felt, { onStart = pass, onCard = pass, onDealt = pass, onEnd = pass, dealsFirst = false } = {}) {
    Object.assign(this, { felt, onStart, onCard, onDealt, onEnd, dealsFirst });
    felt.querySelector(".shoe-corner").hidden = false;
    // After a click, Enter should go on with the game.
    felt
      .querySelector(".sound-switch input")
      .addEventListener("click", ({ detail, target }) => detail && target.blur());
  }

  async show(frame) {
    this.#queue.push(frame);
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.isBusy) {
      const next = this.#queue.shift();
      // What a page opens on has happened already, and is not acted out.
      const payouts = new Payouts(this.felt, next, this.#last ?? next);
      const words = await this.#play(next, payouts);
      this.isBusy = this.#queue.length > 0;
      this.felt.classList.remove("dealing");
      this.onEnd(next, words);
      // Results and questions take room of their own.
      fit(this.felt);
      if (!words.length) payouts.stake();
      payouts.settle();
    }
  }

  async #play(frame, payouts) {
    const { felt } = this;
    const last = this.#last;
    this.#last = frame;
    this.#replace(frame, frame.round !== last?.round);
    const steps = last || this.dealsFirst ? holdBack(felt, frame, this.#shown) : [];
    // Cards that a new bet swept away stay known, so that taking the bet back does not deal them again.
    this.#shown = new Map([...this.#shown, ...cardsIn(frame)]);
    if (!steps.length) {
      if (frame.sweeps) await this.#sweep(frame, { hasBeenSeen: !last });
      return [];
    }

    const isUndealt = () => all(".unlanded", felt).some((card) => card.dataset.order < cardsInTheDeal(frame));
    felt.classList.add("dealing");
    felt.classList.toggle("undealt", isUndealt());
    this.onStart(frame, isUndealt());
    payouts.stake();
    const cards = [];
    const sideBets = [];
    // Any wait would split an instant deal into steps, so a table that sweeps nothing has none.
    if (frame.sweeps) await this.#sweep(frame);
    for (const step of steps) {
      const pace = this.#pace(frame);
      felt.style.setProperty("--pace", `${Math.min(pace, NORMAL_MS)}ms`);
      cards.push(step());
      this.onCard(all(".unlanded", felt).length);
      if (pace || step === steps.at(-1)) playSound(cards.at(-1).matches(".turning") ? "flip" : "card");
      if (pace) await (frame.pace ? whileWatched : sleep)(pace);
      if (felt.matches(".undealt") && !isUndealt()) {
        felt.classList.remove("undealt");
        sideBets.push(...payouts.paySideBets());
        markBlackjacks(felt, frame);
        this.onDealt(frame);
      }
      if (frame.sweeps) await this.#sweep(frame);
    }
    return [...describeHands(cards, frame), ...sideBets];
  }

  /** Take away each of a frame's `sweeps` whose time has come, after a last look at it. */
  async #sweep({ sweeps, pace }, { hasBeenSeen = false } = {}) {
    const hasLanded = (order) => this.felt.querySelector(`[data-order="${order}"]:not(.unlanded)`);
    const due = sweeps.filter(({ orders, after }) => !this.#swept.has(orders[0]) && hasLanded(after));
    if (!due.length) return;
    if (!hasBeenSeen) await whileWatched(Math.max(LOOK_MS, pace));
    const discard = noteCards(this.felt);
    for (const order of due.flatMap(({ orders }) => orders)) this.#swept.add(order);
    this.#hideSwept();
    if (!hasBeenSeen) discard((order) => this.#swept.has(order));
  }

  #hideSwept() {
    for (const order of this.#swept) this.felt.querySelector(`[data-order="${order}"]`)?.classList.add("swept");
  }

  /** Lay a frame out, and send the cards that it no longer holds to the discard tray. */
  #replace(frame, isNewRound) {
    const { felt } = this;
    const { dealer, seats, you, shoe } = frame;
    const discard = noteCards(felt);
    const cards = cardsIn(frame);
    if (isNewRound) {
      this.#shown = new Map();
      this.#swept = new Set();
      clearFlights(felt);
      endMoment(felt);
    }
    const tray = felt.querySelector(".discards");
    tray.hidden = !shoe;
    if (shoe) {
      const size = shoe.decks * CARDS_IN_A_DECK;
      tray.style.setProperty("--filled", Math.max(0, size - shoe.cards_left - cards.size) / size);
    }
    felt.classList.toggle("ahead", you?.net > 0);
    layOut(felt, dealer, seats.join(""), you?.boxes ?? you?.seat);
    this.#hideSwept();
    discard((order) => isNewRound || !cards.has(order));
  }

  #pace(frame) {
    // A counter trains at the pace that they set, whatever else would hurry the cards.
    if (frame.pace) return frame.pace;
    // A hidden tab's timers are slowed, and a tab that is rounds behind must catch up.
    if (document.hidden) return 0;
    const isBehind = this.#queue.some((later) => later.round !== frame.round);
    const chosen = PACES[prefers("speed")] ?? NORMAL_MS;
    if (isBehind || (calm.matches && chosen <= NORMAL_MS)) return chosen / 5;
    return frame.clock ? Math.min(chosen, NORMAL_MS) : chosen;
  }
}

/** Two for each box, and the dealer's one or two. Side bets are decided after these. */
function cardsInTheDeal({ places, rules }) {
  return 2 * places.filter(({ hands }) => hands.length).length + (rules.hole_card ? 2 : 1);
}

/** Make a blackjack shine as it lands, unless it wins nothing or the dealer may yet match it. */
function markBlackjacks(felt, { places, phase, dealer_hand, rules }) {
  const isSafe = dealer_hand.total < 10 || (phase === "playing" && rules.hole_card);
  for (const { hands } of places.filter(({ hands }) => hands.length === 1)) {
    const [{ cards, orders, total, outcome }] = hands;
    const isBlackjack = outcome ? outcome === "blackjack" : isSafe && cards.length === 2 && total === 21;
    if (isBlackjack) felt.querySelector(`[data-order="${orders[0]}"]`).closest(".hand").classList.add("shining");
  }
}
