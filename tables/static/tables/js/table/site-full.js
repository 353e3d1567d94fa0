/** Waiting at the table while the site is full. The refused command is sent again when there is room. */

import { showRefusal } from "../dock.js";
import { byId } from "../page.js";

/** Returns the handlers of its messages. */
export function wireSiteFull(play) {
  const dialog = byId("site-full");
  let refused = null;
  let held = null;
  let isDue = false;

  function sendWhenDue() {
    if (!dialog.open || !isDue || !play.isIdle) return;
    const { seat, commands } = play.frame.you;
    // A bet waits for the others' round to end. If the seat was lost meanwhile, it is taken again.
    if (seat !== null && !held.needsSeat && !commands.includes("bet")) return;
    isDue = false;
    dialog.close();
    if (seat === null) play.act("sit");
    // A bet is filled in as it is sent, from the boxes that are still on the felt.
    else if (!held.needsSeat) play.act(held.type, { text: held.text });
  }
  const askAgain = () => {
    isDue = true;
    sendWhenDue();
  };

  play.on("refused", (command) => {
    refused = command;
  });
  play.on("idle", () => queueMicrotask(sendWhenDue));
  return {
    refusal({ code }) {
      if (code !== "site_full" || !refused) return;
      held = { ...refused, needsSeat: play.frame.you.seat === null };
      isDue = false;
      showRefusal("");
      byId("position").textContent = "You are in line.";
      byId("when-admitted").textContent = held.needsSeat ? "You will be seated" : "Your bet will be placed";
      if (!dialog.open) dialog.showModal();
    },
    waiting({ position }) {
      byId("position").textContent = `You are number ${position} in line.`;
    },
    admitted() {
      byId("position").textContent = "There is room. You join the next round.";
      askAgain();
    },
    // A new socket may be on a server that knows nothing of the wait.
    welcome: askAgain,
  };
}
