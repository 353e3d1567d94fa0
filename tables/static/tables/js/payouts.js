/** What money does between one frame and the next: it is staked, paid or lost, with its sound and its moment. */

import { figure, sum } from "./chips.js";
import { ownerOf, seatAt } from "./felt.js";
import { centreOf, flyChips, isStill, SLIDE_MS, slideIn } from "./flights.js";
import { all, element } from "./page.js";
import { playSound } from "./sounds.js";

const PAID_MS = 1300;
const MOMENT_MS = 1900;
const isSettled = (place) => (place?.net ?? null) !== null;

export class Payouts {
  #felt;
  #frame;
  #last;

  /** `last` is the frame that was on the felt. */
  constructor(felt, frame, last) {
    this.#felt = felt;
    this.#frame = frame;
    this.#last = last;
  }

  /** Slide in each bet, side bet, double, split and insurance that is new. */
  stake() {
    let isMine = false;
    for (const place of this.#frame.places) {
      const before = stakesOf(this.#before(place));
      const added = [...stakesOf(place)].filter(([part, amount]) => amount > (before.get(part) ?? 0));
      for (const [part, amount] of added) {
        const circle = this.#find(place, part);
        const had = before.get(part) ?? 0;
        slideIn(this.#felt, amount - had, circle, this.#player(place), { replaces: !had });
      }
      isMine ||= added.length > 0 && this.#mine.includes(place);
    }
    if (isMine) playSound("stake");
  }

  /** Pay or take the side bets that the deal has just decided. Returns the reader's in words. */
  paySideBets() {
    const decided = this.#frame.places.flatMap((place) => {
      const wasDecided = this.#before(place)?.side_bets.some(({ net }) => net !== null);
      return wasDecided ? [] : place.side_bets.filter(({ net }) => net !== null).map((side) => ({ place, side }));
    });
    for (const { place, side } of decided) this.#pay(place, sidePart(side), side.stake, side.net, side.net > 0);
    const mine = decided.filter(({ place }) => this.#mine.includes(place));
    // Where the round is over too, its result alone is heard.
    if (mine.length && this.#frame.you.net === undefined) {
      playSound(sum(mine.map(({ side }) => side.net)) > 0 ? "paid" : "swept");
    }
    return mine.map(({ place, side }) => {
      const name = this.#find(place, `${sidePart(side)} i`).textContent;
      const result = side.line ? `wins ${figure(side.net)}: ${side.line}` : side.net ? "loses" : "is returned";
      return `${ownerOf(seatAt(this.#felt, place.seat))}: ${name} ${result}.`;
    });
  }

  /** Pay or take the hands and insurance of a round that has just ended. */
  settle() {
    const settled = this.#frame.places.filter((place) => isSettled(place) && !isSettled(this.#before(place)));
    for (const place of settled) {
      const handsNet = sum(place.hands.map(({ net }) => net));
      const sidesNet = sum(place.side_bets.map(({ net }) => net));
      for (const { stake, net } of place.hands) this.#pay(place, ".spot", stake, net);
      if (place.insurance) this.#pay(place, ".insured", place.insurance, place.net - handsNet - sidesNet);
    }
    const net = this.#frame.you?.net;
    if (net !== undefined && settled.some((place) => this.#mine.includes(place))) this.#showResult(net);
  }

  /** A place as it was, if its money then is part of its money now. */
  #before(place) {
    const last = this.#last;
    const old = last.places.find(({ seat }) => seat === place.seat);
    const isSameRound = last.round === this.#frame.round;
    if (old?.hands.length) return isSameRound && place.hands.length ? old : undefined;
    // Taking a bet back brings back the cards that it swept away, and those were paid already.
    return isSameRound && isSettled(place) && last.dealer_hand?.cards.length ? place : old;
  }

  get #mine() {
    const { places, you } = this.#frame;
    return places.filter(({ seat }) => (you?.boxes ?? [you?.seat]).includes(seat));
  }

  #find(place, part) {
    const seat = seatAt(this.#felt, place.seat);
    // Once the reader's next bet is being taken, its circle stands in for their printed one.
    return (part === ".spot" && seat.querySelector(".mine .pad .circle")) || seat.querySelector(part);
  }

  /** The rail in front of a seat. */
  #player(place) {
    const { x, width, bottom } = seatAt(this.#felt, place.seat).getBoundingClientRect();
    return { x: x + width / 2, y: bottom + 30 };
  }

  /** What is lost goes to the dealer. Winnings are set beside the stake, and go with it to the player. */
  #pay(place, part, stake, net, stakeStays = false) {
    const felt = this.#felt;
    const circle = this.#find(place, part);
    const here = centreOf(circle);
    const beside = { x: here.x + circle.offsetHeight * 0.6, y: here.y };
    const dealer = { x: centreOf(felt).x, y: felt.getBoundingClientRect().top + 10 };
    const rest = (point) => ({ ...point, at: PAID_MS - SLIDE_MS });
    const home = { ...this.#player(place), at: PAID_MS, opacity: 0 };
    const leaving = { ...here, at: 0 };
    flyChips(felt, -net, circle, [leaving, { ...here, at: 200 }, { ...dealer, at: 400 + SLIDE_MS, opacity: 0.3 }]);
    if (!stakeStays) flyChips(felt, stake + Math.min(net, 0), circle, [leaving, rest(here), home]);
    flyChips(felt, net, circle, [{ ...dealer, at: 0 }, { ...beside, at: SLIDE_MS + 100 }, rest(beside), home]);
  }

  /** Only the whole result decides how a round ends, so a box or a side bet that won never cheers a loss. */
  #showResult(net) {
    const felt = this.#felt;
    const blackjacks = this.#mine.flatMap(({ hands }) => hands.filter(({ outcome }) => outcome === "blackjack"));
    const hasBlackjack = blackjacks.length > 0;
    const result = net > 0 ? (hasBlackjack ? "blackjack" : "win") : net < 0 ? "loss" : "push";
    playSound(result);
    if (net) playSound(net > 0 ? "paid" : "swept", 0.35);
    felt.classList.toggle("paying", !isStill());
    setTimeout(() => felt.classList.remove("paying"), PAID_MS);
    if (net <= 0) return;
    const moment = element("div", "", `moment moment-${result}`);
    moment.setAttribute("aria-hidden", true);
    moment.append(element("span", hasBlackjack ? "Blackjack" : "You win"));
    // Beside the word Blackjack, the round's result would be read as what the blackjack paid.
    if (!hasBlackjack || sum(blackjacks.map((hand) => hand.net)) === net)
      moment.append(element("b", `+${figure(net)}`));
    felt.querySelector(".lettering").append(moment);
    setTimeout(() => moment.remove(), MOMENT_MS);
  }
}

/** End what is left of the last result. */
export function endMoment(felt) {
  felt.classList.remove("paying");
  for (const moment of all(".moment", felt)) moment.remove();
}

const sidePart = ({ key }) => `[data-side="${key}"]`;

/** The money on each part of a place, by the selector of its circle. */
function stakesOf(place) {
  if (!place) return new Map();
  return new Map([
    [".spot", sum(place.hands.map(({ stake }) => stake)) || place.bet],
    [".insured", place.insurance],
    ...place.side_bets.map((side) => [sidePart(side), side.stake]),
  ]);
}
