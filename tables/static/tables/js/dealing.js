/** The pace of the table: frames are shown in turn, and each one's result waits for its last card. */

import { cardsOn, describeHands, holdBack, layOut } from "./felt.js";
import { byId } from "./page.js";
import { cardSound } from "./sounds.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Dealing {
  #queue = [];
  #last = null;
  #shown = new Map();
  isBusy = false;

  /** `onStart(frame)` comes before a frame's first card, `onEnd(frame, words)` after its last. */
  constructor(felt, { pace, onStart, onEnd }) {
    Object.assign(this, { felt, pace, onStart, onEnd });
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
    layOut(felt, frame.dealer, frame.seats.join(""), frame.you.seat);
    if (frame.round !== last?.round) this.#shown = new Map();
    const steps = last ? holdBack(felt, this.#shown) : [];
    // Cards that a new bet swept away stay known, so that taking the bet back does not deal them again.
    this.#shown = new Map([...this.#shown, ...cardsOn(felt)]);
    if (!steps.length) return [];

    this.onStart(frame);
    felt.classList.add("dealing");
    const cards = [];
    for (const step of steps) {
      const waiting = felt.querySelectorAll(".unlanded").length;
      cards.push(step());
      countDown(waiting - felt.querySelectorAll(".unlanded").length);
      cardSound();
      // A hidden tab's timers are slowed, and a tab that is rounds behind must catch up.
      const isBehind = this.#queue.some((later) => later.round !== frame.round);
      if (!document.hidden) await sleep(calm.matches || isBehind ? this.pace / 5 : this.pace);
    }
    return describeHands(cards);
  }
}

function countDown(cards) {
  const left = byId("cards-left");
  left.textContent = Math.max(0, left.textContent - cards);
}
