/** Buttons, fields and keys, each turned into a command. */

import { all, byId } from "./page.js";
import { prefers } from "./preferences.js";
import { chipSound } from "./sounds.js";

const FIELDS = { bet: ["amount", "bet"], insure: ["amount", "insurance"], shuffle: ["decks", "decks"] };
const isEnabled = (control) => control.getAttribute("aria-disabled") !== "true";

/** Wire the page to `table`, which has `act`, `send` and `isDeciding`. */
export function wireControls(table) {
  const press = (button) => {
    const [name, id] = FIELDS[button.dataset.command] ?? [];
    if (isEnabled(button)) table.act(button.dataset.command, byId(id) ? { [name]: byId(id).value } : {});
  };
  for (const button of all("[data-command]")) {
    // The key printed on a button is no part of its name.
    if (button.dataset.key) button.setAttribute("aria-label", button.textContent);
    button.addEventListener("click", (event) => {
      event.preventDefault();
      // The second click of a double click is not a second decision, however quick the server.
      if (event.detail < 2) press(button);
    });
  }
  addEventListener("keydown", (event) => onKey(event, table, press));
  wireChips();
  wireLine("command", "command-form", (text, undo) => table.act("typed", { text }, undo));
  wireLine("chat", "chat-form", (text, undo) => table.send("chat", { text }, undo));
  byId("help").addEventListener("click", () => table.send("help"));
  byId("decks")?.addEventListener("keydown", ({ key }) => key === "Enter" && press(byCommand("shuffle")));
  byId("show-count").addEventListener("change", ({ target }) => table.send("show_count", { on: target.checked }));
  byId("allow-hints").addEventListener("change", ({ target }) => table.send("allow_hints", { on: target.checked }));
  byId("remove-form").addEventListener("submit", (event) => {
    event.preventDefault();
    table.send("remove", { name: byId("removed").value });
  });
  if (byId("picker")) wirePicker(table);
}

const byCommand = (command) => document.querySelector(`[data-command="${command}"]`);

/** A field that is emptied when its line is sent, and gets the line back if that is refused. */
function wireLine(id, formId, send) {
  const field = byId(id);
  byId(formId).addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value;
    field.value = "";
    send(text, () => {
      if (field.value) return;
      field.value = text;
      if (document.activeElement === field) field.select();
    });
  });
}

/** Chips add up to a bet. The first after a deal, after typing or past the limit starts a new one. */
function wireChips() {
  const bet = byId("bet");
  let stack = 0;
  for (const chip of all("[data-chip]")) {
    chip.addEventListener("click", ({ detail }) => {
      const value = Number(chip.dataset.chip);
      const grown = (bet.value === String(stack) ? stack : 0) + value;
      bet.value = stack = grown <= Number(bet.dataset.most) ? grown : value;
      // After a click, Enter should deal. Someone on the keyboard is still choosing chips.
      if (detail) byCommand("bet").focus({ preventScroll: true });
      chipSound(1);
    });
  }
  bet.addEventListener("dealt", () => (stack = 0));
}

function wirePicker(table) {
  wireLine("card", "card-form", (cards, undo) => table.act("cards", { cards }, undo));
  wireLine("ahead", "ahead-form", (cards, undo) => table.act("cards", { cards }, undo));
  for (const button of all("[data-rank]")) {
    button.addEventListener("click", () => {
      const suit = document.querySelector('[name="suit"]:checked').value;
      if (isEnabled(button)) table.act("cards", { cards: button.dataset.rank + suit });
    });
  }
}

function onKey(event, table, press) {
  const { target } = event;
  const key = event.key?.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey || !key) return;
  if (key === "escape" && target.matches("input")) return byId("dock").focus({ preventScroll: true });
  // Amounts have no letters, so a move's key works from their fields too.
  const inAmount = target.matches("#bet, #insurance");
  if (target.matches("select, input:not([type=checkbox], [type=radio])") && !inAmount) return;
  if (key === "enter") {
    const isIdle = target.matches("body, #dock, [aria-disabled=true]");
    if (isIdle || event.repeat) event.preventDefault();
    if (isIdle && !event.repeat) press(byCommand("bet"));
    return;
  }
  if (!prefers("letter-keys") || key.length > 1) return;
  if (byId("picker")?.hidden === false && /[a-z0-9]/.test(key)) return byId("card").focus();

  const buttons = all("[data-key]").filter((button) => button.dataset.key === key);
  const allowed = buttons.find(isEnabled);
  const jump = !inAmount && { b: "bet", "/": "command" }[key];
  if (buttons.length && (allowed || !inAmount || !isEnabled(byCommand("bet")))) {
    event.preventDefault();
    if (event.repeat) return;
    if (allowed) press(allowed);
    // The server knows why a move is not allowed, so let it say.
    else if (table.isDeciding()) table.act(buttons[0].dataset.command);
  } else if (jump) {
    event.preventDefault();
    byId(jump).select();
    byId(jump).focus();
  } else if (key === "?") {
    table.send("help");
  }
}
