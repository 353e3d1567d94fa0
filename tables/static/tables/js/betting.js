/** The bet field, and the chips, Clear and ×2 that fill it. */

import { isEnabled } from "./controls.js";
import { showRefusal } from "./dock.js";
import { all, byId } from "./page.js";
import { playSound } from "./sounds.js";

export function wireBetting(play) {
  const field = byId("bet");
  // Until the player changes it, the field follows their default bet, and the first chip starts afresh.
  let isChanged = false;
  let sent = null;

  // Only the chips and ×2 build on this. The server reads the bet itself.
  const amount = () => {
    const digits = field.value.normalize("NFKC").replace(/[\s$£€¥,]/g, "");
    return Number(digits.replace(/k$/i, "e3").replace(/m$/i, "e6")) || 0;
  };
  const most = () => {
    const { rules, you } = play.frame;
    const limit = Math.min(rules.max_bet ?? Infinity, you.balance);
    return Math.max(rules.min_bet, limit - (limit % rules.bet_step));
  };
  const changed = () => {
    isChanged = true;
    showRefusal("");
  };
  const wire = (button, next) =>
    button.addEventListener("click", ({ detail }) => {
      if (!isEnabled(button)) return;
      field.value = Math.min(next(), most());
      changed();
      playSound("chip");
      // After a click, Enter should deal. Someone on the keyboard is still choosing chips.
      if (detail) byId("deal").focus({ preventScroll: true });
    });

  for (const chip of all("[data-chip]")) wire(chip, () => (isChanged ? amount() : 0) + Number(chip.dataset.chip));
  wire(byId("clear-bet"), () => 0);
  wire(byId("double-bet"), () => amount() * 2 || play.frame.rules.min_bet);
  field.addEventListener("input", changed);

  play.on("sending", (command) => {
    if (["bet", "start_again", "typed"].includes(command.type)) sent = command;
  });
  play.on("refused", (command) => {
    if (command === sent) sent = null;
  });
  play.on("shown", ({ you }) => {
    if (sent && you.turn !== sent.turn) [isChanged, sent] = [false, null];
    if (!isChanged && you.default_bet && field.value !== String(you.default_bet)) field.value = you.default_bet;
  });
}
