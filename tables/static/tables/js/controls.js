/** Buttons and keys, each turned into a command. */

import { all, byId } from "./page.js";
import { prefers } from "./preferences.js";

export const isEnabled = (control) => !control.disabled && control.getAttribute("aria-disabled") !== "true";
const isShown = (control) => control?.getClientRects().length > 0;
const keysOf = ({ dataset }) => (dataset.keys ?? dataset.key).toLowerCase().split(" ");
// Where the focus rests when no control has it.
const HOME = "#dock, [data-home]";

/** Whether a key press belongs to a field, an open dialog or the browser, and so is no shortcut. */
export function isTyping({ target, key, ctrlKey, metaKey, altKey }) {
  const fields = "select, textarea, input:not([type=checkbox], [type=radio]), dialog, dialog *";
  return ctrlKey || metaKey || altKey || !key || target.matches(fields);
}

/** Give the keys back to the moves. */
export function leaveField() {
  document.querySelector(HOME).focus({ preventScroll: true });
}

/** Wire the page's buttons and keys to a `Gameplay`, or to anything else that has its `act`. */
export function wireControls(play) {
  wireButtons(play, document);
  addEventListener("keydown", (event) => onKey(event, play));
}

/** Wire every `[data-command]` button in an element. One with `data-field` also sends that field's value. */
export function wireButtons(play, root) {
  for (const button of all("[data-command]", root)) {
    // The key printed on a button is no part of its name.
    if (button.dataset.key) button.setAttribute("aria-label", button.textContent.trim());
    button.addEventListener("click", (event) => {
      event.preventDefault();
      // The second click of a double click is not a second decision, however slow the hand.
      if (event.detail < 2) press(play, button, event.detail > 0);
    });
  }
}

function press(play, button, byTap = false) {
  if (!isEnabled(button)) return;
  const field = byId(button.dataset.field);
  const wasTyping = field === document.activeElement;
  // An amount that is sent gives up the focus, and gets it back if it is refused.
  const undo = () => {
    if (!wasTyping) return;
    field.focus();
    field.select();
  };
  if (wasTyping) leaveField();
  play.act(button.dataset.command, field ? { [field.name]: field.value } : {}, { undo, byTap });
}

function onKey(event, play) {
  const { target } = event;
  if (event.key === "Escape" && target.matches("input") && !target.closest("dialog")) return leaveField();
  if (event.defaultPrevented || isTyping(event)) return;
  const key = event.key === " " ? "space" : event.key.toLowerCase();
  if (key === "enter") return onEnter(event, play);
  if (key === "space" && target.matches("button, summary, input")) return;
  if (key.length === 1 && !prefers("letter-keys")) return;

  const button = all("[data-key], [data-keys]").find((other) => keysOf(other).includes(key) && isShown(other));
  if (button) {
    event.preventDefault();
    if (event.repeat) return;
    if (!button.dataset.command) button.click();
    else if (isEnabled(button)) press(play, button);
    // The server knows why a move is not allowed, so let it say.
    else if (play.isReady && play.frame.you.hand) play.act(button.dataset.command);
  } else if (key === "b" && isShown(byId("bet"))) {
    event.preventDefault();
    byId("bet").focus();
    byId("bet").select();
  }
}

/** Enter presses the panel's default button, unless the focus is on a control of its own. */
function onEnter(event, play) {
  const isFree = event.target.matches(`body, ${HOME}, [aria-disabled=true]`);
  if (isFree || event.repeat) event.preventDefault();
  const button = all("[data-default]").find(isShown);
  if (!isFree || event.repeat || !button) return;
  if (button.dataset.command) press(play, button);
  else button.click();
}
