/** The counts of the player's hands, and of the cards left. Typing i asks for them. */

import { announce } from "../dock.js";
import { all, byId } from "../page.js";
import { unfold } from "./folds.js";

export function wireTally(play) {
  const panel = byId("tally");

  function show(tally) {
    if (tally) for (const count of all("[data-count]", panel)) count.textContent = tally[count.dataset.count];
  }

  play.on("shown", ({ shoe }) => {
    byId("left-in-shoe").textContent = shoe.cards_left;
  });
  panel.addEventListener("animationend", () => panel.classList.remove("asked-for"));
  return {
    show,
    showReport({ tally }) {
      show(tally);
      unfold(panel);
      panel.classList.add("asked-for");
      announce(
        `${all("h3, dl > div", panel)
          .map((part) => part.textContent)
          .join(". ")}.`,
      );
      play.release();
    },
  };
}
