/** The table exam: play on the felt, with each command answered over HTTP. */

import { askForCount } from "./count-field.js";
import { holdPanel } from "./dock.js";
import { byId } from "./page.js";
import { Gameplay } from "./play.js";
import { sendFromFelt } from "./quiz.js";

const play = new Gameplay({ send: (command) => sendFromFelt(play, command) });

play.on("shown", ({ exam, you }) => {
  byId("exam-round").textContent = exam.round;
  byId("exam-tray").innerHTML = exam.tray;
  byId("see-report").hidden = you.commands.length > 0;
  const asksCount = you.commands.includes("count");
  holdPanel(asksCount ? "count" : null);
  if (asksCount) askForCount();
  if (exam.remark) play.coach(exam.remark.text, exam.remark.is_right ? "good" : "mistake");
});
