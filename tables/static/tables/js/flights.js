/** Chips and cards that cross the felt. They are copies on a layer of their own, so nothing waits for them. */

import { pileUp } from "./chips.js";
import { all } from "./page.js";
import { prefers } from "./preferences.js";

export const SLIDE_MS = 380;
export const calm = matchMedia("(prefers-reduced-motion: reduce)");
export const isStill = () => calm.matches || document.hidden || prefers("speed") === "instant";

export function centreOf(part) {
  const { x, y, width, height } = part.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Move a thing through some stops, each a point of the window with the time `at` which it is there, and
 * any `opacity` or `scale`. It is gone after the last.
 */
function fly(felt, thing, width, stops) {
  const layer = felt.querySelector(".flights");
  const { left, top } = layer.getBoundingClientRect();
  const [start, end] = [stops[0].at, stops.at(-1).at];
  const keyframes = stops.map(({ x, y, at, opacity = 1, scale = 1 }) => ({
    transform: `translate(${x - left}px, ${y - top}px) translate(-50%, -50%) scale(${scale})`,
    opacity,
    offset: (at - start) / (end - start),
    easing: "ease-in-out",
  }));
  thing.style.width = `${width}px`;
  layer.append(thing);
  thing.animate(keyframes, { delay: start, duration: end - start }).onfinish = () => thing.remove();
}

/** Move an amount's chips, at the size that they have in a circle. */
export function flyChips(felt, amount, circle, stops) {
  const { height } = circle.getBoundingClientRect();
  if (!isStill() && amount > 0 && height) fly(felt, pileUp(amount), Math.max(height * 0.85, 24), stops);
}

/** Slide chips into a circle from a point. With `replaces`, the stack that is drawn there waits for them. */
export function slideIn(felt, amount, circle, from, { replaces = false } = {}) {
  flyChips(felt, amount, circle, [
    { ...from, at: 0, opacity: 0.4 },
    { ...centreOf(circle), at: SLIDE_MS },
  ]);
  if (replaces && !isStill()) circle.querySelector(".pile")?.animate({ opacity: [0, 0] }, SLIDE_MS);
}

/** Note where the cards lie. The function returned sends those that `hasGone(order)` to the discard tray. */
export function noteCards(felt) {
  const cards = isStill() ? [] : all("[data-order]:not(.swept)", felt);
  const noted = cards.map((card) => ({ card, from: centreOf(card), width: card.getBoundingClientRect().width }));
  return (hasGone) => {
    const tray = felt.querySelector("[data-tray]") ?? felt.querySelector(".discards");
    const to = tray.hidden ? felt.getBoundingClientRect() : centreOf(tray);
    for (const { card, from, width } of noted.filter(({ card }) => hasGone(Number(card.dataset.order)))) {
      const copy = document.createElementNS(card.namespaceURI, "svg");
      copy.setAttribute("viewBox", "0 0 100 140");
      copy.append(card.firstChild.cloneNode());
      fly(felt, copy, width, [
        { ...from, at: 0 },
        { x: to.x, y: to.y, at: SLIDE_MS, scale: 0.4, opacity: 0.5 },
      ]);
    }
  };
}

/** Sweep away whatever is still on its way, since a new round has begun. */
export function clearFlights(felt) {
  felt.querySelector(".flights").replaceChildren();
}
