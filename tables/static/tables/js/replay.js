/** Steps through a round, forwards and back. */

import { isTyping } from "./controls.js";
import { cardsIn, holdBack, layOut } from "./felt.js";
import { all, byId, element, embedded, showText } from "./page.js";

// After this round's last mistake comes the player's next costliest round.
const ONWARD = Symbol("onward");
const felt = byId("felt");
const { seats, first, onward } = byId("replay").dataset;
const followed = seats.split(" ").map(Number);
const frames = embedded("frames");
const steps = all("#steps > li");
const mistakes = all("#steps > [data-mistake]").map((step) => steps.indexOf(step));
const last = steps.length - 1;
const unseen = new Set(mistakes);
let current = last;

const targets = {
  first: () => 0,
  back: () => current - 1,
  forward: () => current + 1,
  last: () => last,
  mistake: () => mistakes.find((index) => index > current) ?? [...unseen][0] ?? (onward ? ONWARD : mistakes[0]),
};
const keys = { arrowleft: "back", arrowright: "forward", m: "mistake" };

function show(index) {
  if (index === ONWARD) location.assign(onward);
  if (!steps[index]) return;
  unseen.delete(index);
  const frame = frames[index];
  layOut(felt, frame.dealer, frame.seats.join(""), followed);
  if (index === current + 1) for (const land of holdBack(felt, frame, cardsIn(frames[current]))) land();
  current = index;
  for (const step of steps) step.querySelector(".step").setAttribute("aria-current", step === steps[index]);
  caption(steps[index]);
  reveal(steps[index]);
  if (byId("share")) aimLink(steps[index]);
  if (frame.balance_text) byId("balance").textContent = frame.balance_text;
  for (const button of all("[data-go]")) {
    const target = targets[button.dataset.go]();
    button.setAttribute("aria-disabled", target === current || !(steps[target] || target === ONWARD));
  }
}

/** Bring a step into view within the list. `scrollIntoView` would move the page too. */
function reveal({ offsetTop, offsetHeight }) {
  const list = byId("steps");
  list.scrollTop = Math.min(offsetTop, Math.max(list.scrollTop, offsetTop + offsetHeight - list.clientHeight));
}

/** Have the share link, or the one about to be made, open on the step that is shown. */
function aimLink({ dataset: { step, mistake } }) {
  byId("shared-step").value = step;
  const place = `${mistake ? "the mistake at " : ""}step ${current + 1}`;
  showText(byId("opens-on"), current === last ? "" : `The link opens on ${place}.`);
  const field = byId("link");
  if (!field) return;
  const link = new URL(field.value);
  if (current === last) link.searchParams.delete("step");
  else link.searchParams.set("step", step);
  field.value = link;
  field.dispatchEvent(new Event("change"));
}

/** Say under the felt what the step was, and the coach's verdict on it or what it paid. */
function caption(step) {
  const lines = [".step", "summary", ".paid"].flatMap((part) => all(part, step));
  byId("caption").replaceChildren(
    ...lines.map((line, index) => {
      const copy = element("p", index ? "" : `Step ${current + 1} of ${steps.length}: `);
      copy.append(...line.cloneNode(true).childNodes);
      return copy;
    }),
  );
}

for (const button of all("[data-go]")) button.addEventListener("click", () => show(targets[button.dataset.go]()));
for (const [index, step] of steps.entries()) step.querySelector(".step").addEventListener("click", () => show(index));
addEventListener("keydown", (event) => {
  if (!isTyping(event)) show(targets[keys[event.key.toLowerCase()]]?.());
});
// A link from the history names one of the player's boxes.
const seat = new URLSearchParams(location.search).get("seat");
const firstMistake = mistakes.find((index) => steps[index].dataset.mistake === seat) ?? mistakes[0];
show((location.hash === "#mistake" && firstMistake) || Number(first));
