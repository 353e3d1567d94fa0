/** The command box, and the help that it can ask for. */

import { isTyping } from "../controls.js";
import { showRefusal } from "../dock.js";
import { byId } from "../page.js";
import { prefers } from "../preferences.js";
import { unfold } from "./folds.js";
import { wireLine } from "./lines.js";

// Letters change their meaning when a round begins or ends: d is Deal, and then Double.
const stageOf = ({ round, phase }) => `${round} ${phase === "betting"}`;

/** Returns the handlers of its messages. */
export function wireCommandBox(play) {
  let ahead = null; // a line that waits for cards to land

  const handBack = () => {
    ahead.undo();
    ahead = null;
    showRefusal("The table moved on while you typed. Press Enter to send that now.");
  };
  wireLine("command", (text, undo) => {
    if (play.isIdle || !play.isOnline) play.act("typed", { text }, { undo });
    else if (ahead) undo();
    else ahead = { text, undo, stage: stageOf(play.frame) };
  });
  play.on("idle", () => {
    if (!ahead) return;
    if (ahead.stage !== stageOf(play.frame)) return handBack();
    const { text, undo } = ahead;
    ahead = null;
    play.act("typed", { text }, { undo });
  });
  play.on("offline", () => ahead && handBack());
  play.on("shown", (frame) => {
    byId("letters").textContent = frame.you.letters;
  });

  addEventListener("keydown", (event) => {
    if (isTyping(event) || !prefers("letter-keys") || !["/", "?"].includes(event.key)) return;
    event.preventDefault();
    const part = byId(event.key === "/" ? "command" : "help");
    unfold(part);
    part.focus({ preventScroll: true });
  });

  return {
    help() {
      unfold(byId("help"));
      play.release();
    },
  };
}
