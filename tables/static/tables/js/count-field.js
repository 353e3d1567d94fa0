/** The − and + buttons beside a field for a count. The up and down arrows in the field do the same. */

import { byId } from "./page.js";

function step(by) {
  const field = byId("count-answer");
  const count = (Number(field.value.normalize("NFKC").replace("−", "-").replace(/\s/g, "")) || 0) + by;
  field.value = count > 0 ? `+${count}` : count;
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.step) step(Number(target.dataset.step));
});

document.addEventListener("keydown", (event) => {
  const by = event.target.id === "count-answer" && { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  step(by);
});

/** Empty the field. It takes the focus only with a mouse, since a phone's keyboard would hide the question. */
export function askForCount() {
  byId("count-answer").value = "";
  if (matchMedia("(pointer: fine)").matches) byId("count-answer").focus({ preventScroll: true });
}
