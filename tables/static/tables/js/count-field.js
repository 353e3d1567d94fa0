/** The −, + and ½ buttons beside a field for a count. The up and down arrows in the field step it too. */

import { byId } from "./page.js";

/** The count in the field, however it was typed, or 0. */
function typed() {
  const text = byId("count-answer")
    .value.replace(/½|(^|[^\d])1\/2/, "$1.5")
    .normalize("NFKC");
  return Number(text.replace(/[−–—]/, "-").replace(",", ".").replace(/\s/g, "")) || 0;
}

function show(count) {
  byId("count-answer").value = count > 0 ? `+${count}` : count;
}

const step = (by) => show(typed() + by);

/** Make −2 into −2.5, as one would say it, or take the half off again. */
function toggleHalf() {
  const count = typed();
  show(count % 1 ? Math.trunc(count) : count + (count < 0 ? -0.5 : 0.5));
}

document.addEventListener("click", ({ target }) => {
  if (target.matches(".count-field [data-step]")) step(Number(target.dataset.step));
  else if (target.matches(".count-field [data-half]")) toggleHalf();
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
