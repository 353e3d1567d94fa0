/** What this browser witnessed of each shoe, for Verify to hold the server to later. */

import { cardsIn } from "./felt.js";
import { recall, remember } from "./page.js";

const SHOES_KEPT = 150;
const SEEDS_KEPT = 12;

export const witnessed = (id) => recall(`shoe:${id}`);

const dealtFrom = ({ decks, cards_left }) => decks * 52 - cards_left;
const drawOf = (frame, order) => frame.draws.findLast((draw) => draw.order <= order);
const positionOf = (draw, order) => draw.position + (order - draw.order);

export class Witness {
  #previous = null;
  #end = null; // where the last round that was seen whole left its shoe

  constructor(code) {
    this.code = code;
  }

  /** The player's own text, then 16 random characters that the server could not foresee. */
  static freshSeed(text) {
    const random = [...crypto.getRandomValues(new Uint8Array(8))];
    return text + random.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  /** Note a seed as it is sent, with the commitments that had been shown by then. */
  sent(text) {
    const { round, shoe, next_shoe } = this.#previous;
    this.#seeds = [...this.#seeds, { text, after: round, known: [shoe.id, next_shoe.id] }].slice(-SEEDS_KEPT);
  }

  /** Forget a seed that the server did not take. */
  refused(text) {
    this.#seeds = this.#seeds.filter((seed) => seed.text !== text);
  }

  /** Note a frame's commitments and face-up cards, the moment it arrives. */
  saw(frame) {
    const cards = [...cardsIn(frame)].map(([order, card]) => ({ order, card }));
    for (const shoe of [frame.shoe, frame.next_shoe]) this.#noteCommitment(shoe);
    const isNext = this.#isNextRound(frame);
    if (isNext) this.#noteStart(frame);
    for (const draw of frame.draws) {
      this.#amend(draw.shoe, (shoe) => {
        if (draw.position === 0) this.#noteOpening(shoe, frame, draw, isNext);
        for (const { order, card } of cards.filter(({ order, card }) => card && drawOf(frame, order) === draw)) {
          shoe.cards[positionOf(draw, order)] ??= card;
        }
      });
    }
    // Once a seat has no hand, its cards may have been swept away.
    if (frame.phase === "betting" && cards.length && frame.places.every(({ hands }) => hands.length)) {
      const draw = frame.draws.at(-1);
      this.#end = { round: frame.round, shoe: draw.shoe, position: positionOf(draw, cards.length) };
    }
    this.#previous = frame;
  }

  /** All the tabs of this browser share the list of seeds sent. */
  get #seeds() {
    return recall(`seeds:${this.code}`) ?? [];
  }

  set #seeds(seeds) {
    remember(`seeds:${this.code}`, seeds);
  }

  #amend(id, change) {
    const shoe = witnessed(id);
    if (shoe?.table !== this.code) return;
    change(shoe);
    remember(`shoe:${id}`, shoe);
  }

  /** Whether a frame begins the very next round. Our own bet shows that, whatever its version says. */
  #isNextRound(frame) {
    const previous = this.#previous;
    if (!previous || !frame.draws.length || frame.round === previous.round) return false;
    const isOurs = ({ text, after }) => frame.you.in_round && text === frame.you.seed && after === previous.round;
    return frame.version === previous.version + 1 || (previous.phase === "betting" && this.#seeds.some(isOurs));
  }

  #noteCommitment(shoe) {
    // A shoe of the same number at another table is from an earlier database.
    if (witnessed(shoe.id)?.table === this.code) return;
    const early = !(dealtFrom(shoe) > 0);
    remember(`shoe:${shoe.id}`, { table: this.code, commitment: shoe.commitment, early, cards: {} });
    const kept = [...(recall("shoes") ?? []).filter((id) => id !== shoe.id), shoe.id];
    for (const old of kept.splice(0, kept.length - SHOES_KEPT)) localStorage.removeItem(`shoe:${old}`);
    remember("shoes", kept);
  }

  /** A round must begin with the card after the last one dealt, or the server is picking its cards. */
  #noteStart({ draws: [start] }) {
    const previous = this.#previous;
    const end = this.#end?.round === previous.round && this.#end.shoe === start.shoe ? this.#end : null;
    const due = end?.position ?? (previous.shoe.id === start.shoe ? dealtFrom(previous.shoe) : 0);
    if (start.position !== due) this.#amend(start.shoe, (shoe) => (shoe.jump ??= { due, found: start.position }));
  }

  /** A frame of the round in which a shoe was shuffled, with the seats' seeds. */
  #noteOpening(shoe, frame, draw, isNext) {
    const previous = this.#previous;
    const { you } = frame;
    const inSameRound = previous?.round === frame.round && !previous.draws.some(({ shoe }) => shoe === draw.shoe);
    const sawItOpen = isNext || (inSameRound && (frame.version === previous.version + 1 || you.in_round));
    if (sawItOpen) {
      shoe.seats ??= Math.max(previous.players.length, frame.players.length);
      shoe.decks ??= previous.shoe.decks;
    }
    if (!you.in_round || shoe.seed) return;
    const sent = this.#seeds.find(({ text, after }) => text === you.seed && after !== frame.round);
    const isNewRound = previous && previous.round !== frame.round;
    const ignored = isNewRound && this.#seeds.findLast(({ after }) => after === previous.round);
    if (sent) shoe.seed = { text: sent.text, early: sent.known.includes(draw.shoe) };
    else if (ignored && sawItOpen) shoe.seed = { text: ignored.text, early: true };
  }
}
