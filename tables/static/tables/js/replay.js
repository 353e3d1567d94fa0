/** Steps through a round, forwards and back. */

import { layOut } from "./felt.js";
import { all, byId } from "./page.js";

const felt = byId("felt");
const steps = all("#steps > li");
const last = steps.length - 1;
let current = last;

const targets = { first: () => 0, back: () => current - 1, forward: () => current + 1, last: () => last };
const keys = { ArrowLeft: "back", ArrowRight: "forward" };

function show(index) {
  current = Math.max(0, Math.min(last, index));
  const step = steps[current];
  const part = (name) => step.querySelector(`[data-part="${name}"]`).innerHTML;
  layOut(felt, part("dealer"), part("seats"), felt.dataset.seat);
  steps.forEach((other) => other.querySelector(".step").setAttribute("aria-current", other === step));
  const told = step.querySelector(".step").cloneNode(true).childNodes;
  byId("caption").replaceChildren(`Step ${current + 1} of ${steps.length}: `, ...told);
  byId("balance").textContent = step.dataset.balance;
  for (const button of all("[data-go]")) {
    const target = targets[button.dataset.go]();
    button.setAttribute("aria-disabled", target === current || !steps[target]);
  }
}

for (const button of all("[data-go]")) button.addEventListener("click", () => show(targets[button.dataset.go]()));
steps.forEach((step, index) => step.querySelector(".step").addEventListener("click", () => show(index)));
addEventListener("keydown", (event) => {
  if (keys[event.key] && !event.altKey && !event.metaKey && !event.target.matches("input")) show(targets[keys[event.key]]());
});
show(last);
