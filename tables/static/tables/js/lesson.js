/** The first lesson: play on the felt, with each command answered over HTTP. */

import { announce, holdPanel } from "./dock.js";
import { all, byId } from "./page.js";
import { Gameplay } from "./play.js";
import { sendFromFelt } from "./quiz.js";

const play = new Gameplay({ send, dealsFirst: true });

async function send(command) {
  const { objection, move } = await sendFromFelt(play, command);
  if (!objection) return;
  play.coach(objection, "mistake");
  play.light(move);
  play.release();
}

// The words take their room before the cards land, and are hidden until the last has.
play.on("arrived", ({ lesson }) => {
  play.coach("");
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
