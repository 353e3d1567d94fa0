/** Buttons and keys, each turned into a command. */

import { all, byId } from "./page.js";
import { prefers } from "./preferences.js";

export const isEnabled = (control) => control.getAttribute("aria-disabled") !== "true";
const isShown = (control) => control.getClientRects().length > 0;

/** Whether a key press belongs to a field, an open dialog or the browser, and so is no shortcut. */
export function isTyping({ target, key, ctrlKey, metaKey, altKey }) {
  const fields = "select, textarea, input:not([type=checkbox], [type=radio]), dialog, dialog *";
  return ctrlKey || metaKey || altKey || !key || target.matches(fields);
}

/** Give the keys back to the moves. */
export function leaveField() {
  byId("dock").focus({ preventScroll: true });
}

/** Wire every `[data-command]` button to a `Gameplay`. One with `data-field` also sends that field's value. */
export function wireControls(play) {
  for (const button of all("[data-command]")) {
    // The key printed on a button is no part of its name.
    if (button.dataset.key) button.setAttribute("aria-label", button.textContent.trim());
    button.addEventListener("click", (event) => {
      event.preventDefault();
      // The second click of a double click is not a second decision, however slow the hand.
      if (event.detail < 2) press(play, button, event.detail > 0);
    });
  }
  addEventListener("keydown", (event) => onKey(event, play));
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
  const key = event.key.toLowerCase();
  if (key === "enter") return onEnter(event, play);
  if (!prefers("letter-keys")) return;

  const button = all("[data-key]").find((other) => other.dataset.key === key && isShown(other));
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
  const isFree = event.target.matches("body, #dock, [aria-disabled=true]");
  if (isFree || event.repeat) event.preventDefault();
  const button = all("[data-default]").find(isShown);
  if (!isFree || event.repeat || !button) return;
  if (button.dataset.command) press(play, button);
  else button.click();
}
