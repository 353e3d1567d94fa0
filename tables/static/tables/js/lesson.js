/** The first lesson: play on the felt, with each command answered over HTTP. */

import { announce, holdPanel } from "./dock.js";
import { httpPlay } from "./http-play.js";
import { all, byId } from "./page.js";

const play = httpPlay(byId("lesson").dataset.address, answer, { dealsFirst: true });

function answer({ frame, objection, move, refusal }) {
  if (frame) {
    play.coach("");
    play.show(frame);
  } else if (objection) {
    play.coach(objection, "mistake");
    play.light(move);
    play.release();
  } else {
    play.refuse(refusal);
  }
}

// The words take their room before the cards land, and are hidden until the last has.
play.on("arrived", ({ lesson }) => {
  byId("teaching").textContent = lesson.words;
  byId("topic").textContent = lesson.topic;
  byId("hand-number").textContent = lesson.hand;
  for (const link of all("[data-hand]")) link.setAttribute("aria-current", Number(link.dataset.hand) === lesson.hand);
  history.replaceState(null, "", `?hand=${lesson.hand}`);
});

play.on("shown", ({ lesson }) => {
  announce(lesson.words);
  holdPanel(lesson.is_over ? "over" : null);
});
