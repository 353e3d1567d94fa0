/** What this browser witnessed of each shoe, for Verify to hold the server to later. */

import { recall, remember } from "./page.js";

const SHOES_KEPT = 150;

export const witnessed = (id) => recall(`shoe:${id}`);

export class Witness {
  #previous = null;
  #betBefore = null;

  constructor(code) {
    this.code = code;
  }

  /** The player's own text, then 16 random characters that the server could not foresee. */
  static freshSeed(text) {
    const random = [...crypto.getRandomValues(new Uint8Array(8))];
    return text + random.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  /** Note a seed as it is sent, with the commitments that had been shown by then. */
  sent(seed) {
    const { round, shoe, next_shoe } = this.#previous;
    this.#betBefore = this.#bet;
    this.#bet = { seed, after: round, known: [shoe.id, next_shoe.id] };
  }

  /** Forget the last seed sent, since the server did not take it. */
  refused() {
    this.#bet = this.#betBefore;
  }

  /** Note a frame's commitments and face-up cards, the moment it arrives. */
  saw(frame) {
    for (const shoe of [frame.shoe, frame.next_shoe]) this.#noteCommitment(shoe);
    const bet = this.#bet;
    if (bet && !bet.round && frame.round !== bet.after && frame.you.in_round) {
      this.#bet = { ...bet, round: frame.round };
    }
    const page = new DOMParser().parseFromString(frame.dealer + frame.seats.join(""), "text/html");
    const cards = [...page.querySelectorAll("[data-card]")].map((card) => card.dataset);
    for (const draw of frame.draws) {
      const drawn = cards.filter(({ order }) => frame.draws.findLast((d) => d.order <= order) === draw);
      this.#noteDraw(frame, draw, drawn);
    }
    this.#previous = frame;
  }

  get #bet() {
    return recall(`bet:${this.code}`);
  }

  set #bet(bet) {
    remember(`bet:${this.code}`, bet);
  }

  #noteCommitment({ id, commitment, decks, cards_left }) {
    // A shoe of the same number at another table is from an earlier database.
    if (witnessed(id)?.table === this.code) return;
    const early = cards_left === undefined || cards_left === decks * 52;
    remember(`shoe:${id}`, { table: this.code, commitment, early, cards: {} });
    const kept = [...(recall("shoes") ?? []).filter((other) => other !== id), id];
    for (const old of kept.splice(0, kept.length - SHOES_KEPT)) localStorage.removeItem(`shoe:${old}`);
    remember("shoes", kept);
  }

  #noteDraw(frame, draw, cards) {
    const shoe = witnessed(draw.shoe);
    if (shoe?.table !== this.code) return;
    const bet = this.#bet;
    const previous = this.#previous;
    if (draw.position === 0) {
      if (bet?.round === frame.round) shoe.seed ??= { text: bet.seed, early: bet.known.includes(draw.shoe) };
      const sawItOpen = previous?.version === frame.version - 1 && !previous.draws.some((d) => d.shoe === draw.shoe);
      if (sawItOpen) shoe.seats ??= Math.max(previous.players.length, frame.players.length);
    }
    for (const { order, card } of cards) shoe.cards[draw.position + (order - draw.order)] ??= card;
    remember(`shoe:${draw.shoe}`, shoe);
  }
}
