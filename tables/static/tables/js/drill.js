/** The drill without page loads, and with a key for each move. It also works with no script. */

import { isTyping } from "./controls.js";
import { holdBack, layOut } from "./felt.js";
import { all, byId, embedded, showText } from "./page.js";

// A second tap must not skip the answer, or play a hand that has not been seen yet.
const TAP_REST_MS = 500;
let isWaiting = false;
let restsUntil = 0;

/** Fetch the next state of the drill and show it. One request runs at a time. */
async function step(url, body) {
  if (isWaiting) return;
  isWaiting = true;
  try {
    const method = body ? "POST" : "GET";
    const response = await fetch(url, { method, body, headers: { "X-Drill": "step" } });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const drill = page.getElementById("drill");
    if (drill) show(drill, { keepAnswer: !body });
    else complain(page.getElementById("drill-refusal")?.textContent ?? "That did not work. Reload the page.");
  } catch {
    complain("The site can't be reached. Check your connection, and try again.");
  } finally {
    isWaiting = false;
  }
}

function show(drill, { keepAnswer }) {
  const focused = byId("drill").contains(document.activeElement) ? document.activeElement : null;
  const said = ["#answer", "#question"].flatMap((part) => all(`${part} [data-say]`, drill));
  // The lesson of a miss stays in view beside the next hand.
  if (keepAnswer) drill.querySelector("#answer").replaceWith(byId("answer"));
  byId("drill").replaceWith(drill);
  deal();
  complain("");
  byId("drill-announcer").textContent = said.map((line) => line.textContent).join(" ");
  const sameButton = focused?.value && drill.querySelector(`button[value="${focused.value}"]:enabled`);
  (byId("next") ?? (sameButton || (focused && byId("question"))))?.focus({ preventScroll: true });
}

/** Fit the question to the felt. A new one's cards all land together, since nobody need wait for them. */
function deal() {
  const felt = byId("felt");
  const frame = embedded("drill-frame");
  layOut(felt, frame.dealer, frame.seats.join(""), 0);
  if (!byId("next")) for (const land of holdBack(felt, frame, new Map())) land();
}

function complain(message) {
  showText(byId("drill-error"), message);
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches(".drill-moves")) return;
  event.preventDefault();
  const body = new FormData(event.target);
  body.set("move", event.submitter.value);
  step(event.target.action, body);
});

document.addEventListener("click", (event) => {
  const control = event.target.closest(".drill-moves > *");
  if (!control) return;
  const isTap = event.detail > 0;
  const isTooSoon = isTap && (event.detail > 1 || event.timeStamp < restsUntil);
  if (isTooSoon || control.id === "next") event.preventDefault();
  if (isTooSoon) return;
  if (isTap) restsUntil = event.timeStamp + TAP_REST_MS;
  if (control.id === "next") step(control.href);
});

document.addEventListener("keydown", (event) => {
  if (isTyping(event)) return;
  const key = event.key.toLowerCase();
  const isOnOtherControl = event.target.closest("a:not(#next), button, summary, input");
  const control = ["enter", " "].includes(key)
    ? !isOnOtherControl && byId("next")
    : all(".drill-moves button:enabled").find((button) => button.dataset.key === key);
  if (!control) return;
  event.preventDefault();
  if (!event.repeat) control.click();
});

deal();
