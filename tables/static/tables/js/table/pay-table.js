/** The pay table, which the server draws with each bet's edge. It follows the shoe while it is open. */

import { all, byId } from "../page.js";

const ASK_AGAIN_MS = 2000;

/** Returns the handler of its message. */
export function wirePayTable(play) {
  const dialog = byId("pay-table");
  let isWanted = false;
  let askedAt = "";
  const moment = ({ phase, round, shoe, hints }) => [phase === "betting", round, shoe.id, shoe.decks, hints].join();

  function ask() {
    askedAt = moment(play.frame);
    play.send("pay_table");
  }

  for (const button of all("[data-opens-pay-table]")) {
    button.hidden = false;
    button.addEventListener("click", () => {
      isWanted = play.isOnline;
      ask();
    });
  }
  play.on("shown", (frame) => dialog.open && moment(frame) !== askedAt && ask());

  return ({ html, edge }) => {
    byId("pay-table-figures").innerHTML = html;
    if (isWanted && !dialog.open) dialog.showModal();
    isWanted = false;
    // The edge of new rules takes the solver a few seconds.
    if (edge === null) setTimeout(() => dialog.open && play.isOnline && ask(), ASK_AGAIN_MS);
  };
}
