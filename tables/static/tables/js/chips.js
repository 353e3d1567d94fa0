/** An amount as a figure, and as stacks of chips, one for each denomination. */

import { byId } from "./page.js";

const DENOMINATIONS = [500000, 100000, 25000, 5000, 1000, 500, 100, 50, 25, 10, 5, 1];
const TALLEST = 9;
const THICKNESS = 5;
// The width of the picture for one, two or three stacks, and where each stands, from the back to the front.
const PLANS = [
  { width: 50, feet: [[0, 0]] },
  {
    width: 68,
    feet: [
      [-13, -9],
      [13, 4],
    ],
  },
  {
    width: 80,
    feet: [
      [-20, -10],
      [20, -10],
      [0, 8],
    ],
  },
];

export const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

/** An amount as the felt writes it. */
export const figure = (amount) => `${byId("play")?.dataset.currencySign ?? ""}${amount}`;

/** The chips that make an amount, the largest first. A round sum takes no 25, which would need a 5 beside it. */
function chipsIn(amount) {
  let left = amount;
  return DENOMINATIONS.flatMap((chip) => {
    const count = chip === 25 && left % 10 === 0 ? 0 : Math.floor(left / chip);
    left -= count * chip;
    return count ? [Array(Math.min(count, TALLEST)).fill(chip)] : [];
  });
}

function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** A picture of an amount's chips. Where there are too many kinds, the smallest share the last stack. */
export function pileUp(amount) {
  const kinds = chipsIn(amount);
  const last = PLANS.length - 1;
  const stacks = [...kinds.slice(0, last), kinds.slice(last).flat().slice(0, TALLEST)].filter(({ length }) => length);
  const { width, feet } = PLANS[Math.max(0, stacks.length - 1)];
  const viewBox = `${-width / 2} ${-width / 2} ${width} ${width}`;
  const pile = shape("svg", { class: "pile", viewBox, "aria-hidden": true });
  stacks.forEach((stack, place) => {
    const [x, y] = feet[place];
    pile.append(shape("ellipse", { cx: x + 1, cy: y + 7, rx: 21, ry: 14 }));
    stack.forEach((chip, level) => {
      // No dealer stacks chips perfectly straight.
      const lean = ((level * 3) % 4) * 0.5;
      pile.append(shape("use", { href: "#chip-shape", class: `chip-${chip}`, x: x + lean, y: y - level * THICKNESS }));
    });
  });
  return pile;
}
