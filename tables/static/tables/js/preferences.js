/** Choices that this browser remembers. They hold on every felt, whether or not its page has their controls. */

import { all, recall, remember } from "./page.js";

const DEFAULTS = { sounds: false, "letter-keys": true, "mute-chat": false, speed: "normal", seed: "" };
const chosen = new Map(Object.entries(DEFAULTS).map(([name, usual]) => [name, recall(`preference:${name}`) ?? usual]));

for (const control of all("[data-preference]")) {
  const name = control.dataset.preference;
  const property = control.type === "checkbox" ? "checked" : "value";
  control[property] = chosen.get(name);
  control.addEventListener("input", () => {
    chosen.set(name, control[property]);
    remember(`preference:${name}`, control[property]);
  });
}

export const prefers = (name) => chosen.get(name);

/** Call a function with a preference now, and whenever it changes. */
export function follow(name, apply) {
  document.querySelector(`[data-preference="${name}"]`).addEventListener("input", () => apply(prefers(name)));
  apply(prefers(name));
}
