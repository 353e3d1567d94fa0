/** The dealing animation: frames are shown in turn, and each one's result waits for its last card. */

import { cardsIn, describeHands, holdBack, layOut } from "./felt.js";
import { prefers } from "./preferences.js";
import { playSound } from "./sounds.js";

// The server's clocks allow the normal pace for each card.
const NORMAL_MS = 350;
const PACES = { slow: 600, normal: NORMAL_MS, fast: 170, instant: 0 };
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Dealing {
  #queue = [];
  #last = null;
  #shown = new Map();
  isBusy = false;

  /**
   * `onStart(frame)` comes before a frame's first card, `onCard(unlanded)` after each, and
   * `onEnd(frame, words)` after its last, with the cards in words. The first frame is shown at once,
   * unless `dealsFirst`.
   */
  constructor(felt, { onStart = () => {}, onCard = () => {}, onEnd = () => {}, dealsFirst = false } = {}) {
    Object.assign(this, { felt, onStart, onCard, onEnd, dealsFirst });
  }

  async show(frame) {
    this.#queue.push(frame);
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.isBusy) {
      const next = this.#queue.shift();
      const words = await this.#play(next);
      this.isBusy = this.#queue.length > 0;
      this.felt.classList.remove("dealing");
      this.onEnd(next, words);
    }
  }

  async #play(frame) {
    const { felt } = this;
    const last = this.#last;
    this.#last = frame;
    layOut(felt, frame.dealer, frame.seats.join(""), frame.you?.seat);
    if (frame.round !== last?.round) this.#shown = new Map();
    const steps = last || this.dealsFirst ? holdBack(felt, frame, this.#shown) : [];
    // Cards that a new bet swept away stay known, so that taking the bet back does not deal them again.
    this.#shown = new Map([...this.#shown, ...cardsIn(frame)]);
    if (!steps.length) return [];

    felt.classList.add("dealing");
    this.onStart(frame);
    const cards = [];
    for (const step of steps) {
      const pace = this.#pace(frame);
      felt.style.setProperty("--pace", `${Math.min(pace, NORMAL_MS)}ms`);
      cards.push(step());
      this.onCard(felt.querySelectorAll(".unlanded").length);
      if (pace || step === steps.at(-1)) playSound("card");
      if (pace) await sleep(pace);
    }
    return describeHands(cards, frame);
  }

  #pace(frame) {
    // A hidden tab's timers are slowed, and a tab that is rounds behind must catch up.
    if (document.hidden) return 0;
    const isBehind = this.#queue.some((later) => later.round !== frame.round);
    const chosen = PACES[prefers("speed")] ?? NORMAL_MS;
    if (isBehind || (calm.matches && chosen <= NORMAL_MS)) return chosen / 5;
    return frame.clock ? Math.min(chosen, NORMAL_MS) : chosen;
  }
}
