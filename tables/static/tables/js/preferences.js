/** Checkboxes that this browser remembers. */

import { all, recall, remember } from "./page.js";

const boxes = new Map(all("[data-preference]").map((box) => [box.dataset.preference, box]));

for (const [name, box] of boxes) {
  box.checked = recall(`preference:${name}`) ?? box.defaultChecked;
  box.addEventListener("change", () => remember(`preference:${name}`, box.checked));
}

export const prefers = (name) => boxes.get(name).checked;

/** Call a function with a preference now, and whenever it changes. */
export function follow(name, apply) {
  boxes.get(name).addEventListener("change", () => apply(prefers(name)));
  apply(prefers(name));
}
