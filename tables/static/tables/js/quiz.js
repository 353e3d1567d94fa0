/** The browser's half of tables/learning/quiz.py: send an answer, and show the step that follows. */

import { leaveField, wireButtons, wireControls } from "./controls.js";
import { all, byId, givingUpAfter, showText } from "./page.js";

// An answer names its turn, so one that was given up on can safely be sent again.
const PATIENCE_MS = 30_000;
const UNREACHABLE = "The site can't be reached. Check your connection, and try again.";
const BUSY = "The site is busy. Try again in a moment.";
const FAILED = "That did not go through. Reload the page to go on.";

/** Post a command, or with none ask for the next question. The result is a step, or a refusal with its `text`. */
async function exchange(address, command) {
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]")?.value;
  const post = command && { method: "POST", body: new URLSearchParams({ ...command, csrfmiddlewaretoken }) };
  const options = { ...post, headers: { Accept: "application/json" }, signal: givingUpAfter(PATIENCE_MS) };
  const response = await fetch(address, options).catch(() => null);
  // The try is gone, and the page's own address leads to where a new one starts.
  if (response?.redirected) location.reload();
  const step = await response?.json().catch(() => null);
  return step ?? { type: "refusal", text: !response ? UNREACHABLE : response.status === 503 ? BUSY : FAILED };
}

/** Answer a command from the felt of a `Gameplay`, with `toShow(frame)`. A step that has no frame is left to the page. */
export async function sendFromFelt(play, command, toShow = (frame) => frame) {
  const step = await exchange(location.href, command);
  if (step.type === "refusal") play.refuse(step.text);
  else if (step.frame) play.show(toShow(step.frame));
  return step;
}

/** Tell a screen reader. */
export function say(...words) {
  byId("announcer").textContent = words.filter(Boolean).join(" ");
}

/**
 * Run a quiz that is a form in #quiz, with the table's controls and no page loads. Each step replaces #quiz, and then
 * calls `onShown(old, pressed)` with the old element and the command. After a tap, taps do nothing for `tapRestMs`,
 * and the same key does nothing for `keyRestMs`.
 * It returns a function that shows the step at an address, once any answer on its way has come back.
 */
export function formQuiz({ onShown, tapRestMs = 0, keyRestMs = 0 }) {
  let waiting = null;
  let restsUntil = 0;
  let last = { type: "", at: 0 };
  const controls = { act };

  async function act(type, fields, { undo, byTap }) {
    if (waiting || (byTap && performance.now() < restsUntil)) return;
    if (type === last.type && performance.now() < last.at + keyRestMs) return;
    last = { type, at: performance.now() };
    if (byTap) restsUntil = performance.now() + tapRestMs;
    const form = byId("quiz").querySelector("form");
    const isShown = await (type === "next"
      ? go(type, byId("next").href)
      : go(type, form.action, { ...Object.fromEntries(new FormData(form)), ...fields, type }));
    if (isShown) return;
    last.at = -Infinity;
    undo();
  }

  async function go(pressed, address, command) {
    waiting = exchange(address, command);
    const step = await waiting;
    waiting = null;
    showText(byId("refusal"), step.text ?? "");
    if (step.html) show(step.html, pressed);
    return Boolean(step.html);
  }

  function show(html, pressed) {
    const old = byId("quiz");
    const focused = old.contains(document.activeElement) && document.activeElement;
    const quiz = new DOMParser().parseFromString(html, "text/html").getElementById("quiz");
    old.replaceWith(quiz);
    wireButtons(controls, quiz);
    const same = focused.value && all("button:enabled", quiz).find(({ value }) => value === focused.value);
    const control = byId("next") ?? same;
    if (control) control.focus({ preventScroll: true });
    else if (focused) leaveField();
    onShown(old, pressed);
  }

  wireControls(controls);
  return async (address) => {
    await waiting;
    return go("next", address);
  };
}
