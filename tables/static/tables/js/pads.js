/** The circles in which a player bets. Each box that is open to them has a pad of buttons, over its printed circles. */

import { figure, pileUp } from "./chips.js";
import { printBoxes, seatAt } from "./felt.js";
import { fit } from "./fit.js";
import { all, element, embedded } from "./page.js";
import { MAIN } from "./slip.js";

export const SIDE_BET_NAMES = embedded("side-bet-names");

export class Pads {
  #felt;
  #onPress;
  #seats = [];
  #sideKeys = "";
  /** Whether a lone player's spare box stands on their left, which keeps their own in the middle. */
  spareIsLeft = false;

  /** `onPress({place, key, isLeft, byTap})` is called for a circle, where `place` is its box's in the slip. */
  constructor(felt, onPress) {
    this.#felt = felt;
    this.#onPress = onPress;
  }

  /** Show a slip on these seats. With one seat and no side bets there is nothing to choose, and so no button. */
  show(slip, seats, sideKeys) {
    const felt = this.#felt;
    const count = slip.boxes.length;
    const isAlone = all(".seat", felt).every((seat) => seats.includes(Number(seat.dataset.seat)));
    const isInOrder = seats[0] < seats[1] && seats[1] < seats[2];
    if (count === 1) this.spareIsLeft = true;
    // Boxes fill in order, so in company only the next is offered.
    this.#seats = isAlone && isInOrder ? seats : seats.slice(0, count + 1);
    // A teacher may turn side bets on or off while the pads are out.
    this.#remove((number) => !this.#seats.includes(number) || this.#sideKeys !== sideKeys.join());
    this.#sideKeys = sideKeys.join();
    printBoxes(felt, this.#seats);
    this.#seats.forEach((number, place) => {
      const seat = seatAt(felt, number);
      const pad = seat.querySelector(".pad") ?? this.#add(seat, sideKeys, seats.length > 1 || sideKeys.length > 0);
      const isSpare = isAlone && isInOrder && place === 2 && place >= count && seat.matches(".vacant");
      seat.toggleAttribute("data-left", isSpare && this.spareIsLeft);
      pad.classList.toggle("own", place === 0);
      for (const circle of pad.children) drawCircle(circle, slip, place, boxName(slip, seats, place));
    });
    fit(felt);
  }

  hide() {
    if (!this.#felt.querySelector(".pad")) return;
    this.#remove(() => true);
    fit(this.#felt);
  }

  circleAt({ place, key }) {
    return seatAt(this.#felt, this.#seats[place]).querySelector(`[data-spot="${key}"]`);
  }

  #remove(isGoing) {
    for (const pad of all(".pad", this.#felt).filter((pad) => isGoing(Number(pad.parentElement.dataset.seat)))) {
      if (pad.contains(document.activeElement)) document.getElementById("dock").focus({ preventScroll: true });
      pad.remove();
    }
  }

  #add(seat, sideKeys, hasChoice) {
    const pad = element("div", "", "pad");
    for (const key of [MAIN, ...sideKeys]) {
      const circle = element(hasChoice ? "button" : "div", "", key === MAIN ? "circle" : "circle side-circle");
      const state = Object.assign(element("span", ""), { id: `state-${seat.dataset.seat}-${key}`, hidden: true });
      circle.dataset.spot = key;
      circle.append(element("i", SIDE_BET_NAMES[key] ?? "+"), element("span", "", "stake"), state);
      circle.setAttribute(...(hasChoice ? ["aria-describedby", state.id] : ["aria-hidden", true]));
      circle.addEventListener("click", ({ detail }) => {
        const place = this.#seats.indexOf(Number(seat.dataset.seat));
        // The second click of a double click would take off what the first put on.
        if (hasChoice && detail < 2) this.#onPress({ place, key, isLeft: "left" in seat.dataset, byTap: detail > 0 });
      });
      pad.append(circle);
    }
    return seat.appendChild(pad);
  }
}

/** Staked boxes are numbered from the left, as they will be in play. Empty ones come after them. */
export function boxName({ boxes }, seats, place) {
  const before =
    place < boxes.length ? seats.slice(0, boxes.length).filter((seat) => seat < seats[place]).length : place;
  return `Box ${before + 1}`;
}

function drawCircle(circle, slip, place, name) {
  const key = circle.dataset.spot;
  const [, stake, state] = circle.children;
  const box = slip.boxes[place];
  const amount = slip.amountAt(place, key);
  const isChosen = slip.chosen.place === place && slip.chosen.key === key;
  const comesOff = isChosen && amount > 0 && (key !== MAIN || slip.boxes.length > 1);
  circle.hidden = !box && key !== MAIN;
  circle.classList.toggle("unstaked", !amount);
  circle.classList.toggle("comes-off", comesOff);
  if (stake.dataset.shown !== String(amount)) {
    stake.dataset.shown = amount;
    stake.replaceChildren(...(amount ? [pileUp(amount), element("b", figure(amount))] : []));
  }
  if (!circle.matches("button")) return;
  state.textContent = amount ? `${figure(amount)}${comesOff ? ". Press again to take it off." : ""}` : "Empty";
  circle.setAttribute("aria-label", key === MAIN ? name : `${SIDE_BET_NAMES[key]}, ${name.toLowerCase()}`);
  circle.setAttribute("aria-pressed", isChosen);
}
