/** The table exam: play on the felt, with each command answered over HTTP. */

import { askForCount } from "./count-field.js";
import { holdPanel } from "./dock.js";
import { httpPlay } from "./http-play.js";
import { byId } from "./page.js";

const play = httpPlay(location.pathname, (answer) => {
  if (answer.type === "refusal") play.refuse(answer.text);
  else play.show(answer);
});

play.on("shown", ({ exam, you }) => {
  byId("exam-round").textContent = exam.round;
  byId("exam-tray").innerHTML = exam.tray;
  byId("see-report").hidden = you.commands.length > 0;
  const asksCount = you.commands.includes("count");
  holdPanel(asksCount ? "count" : null);
  if (asksCount) askForCount();
  if (exam.remark) play.coach(exam.remark.text, exam.remark.is_right ? "good" : "mistake");
});
