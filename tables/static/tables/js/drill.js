/** The drill: each question dealt onto the felt, and read out. */

import { holdBack, layOut } from "./felt.js";
import { all, byId, embedded } from "./page.js";
import { formQuiz, say } from "./quiz.js";

/** Fit the question to the felt. A new one's cards all land together, since nobody need wait for them. */
function deal() {
  const felt = byId("felt");
  const frame = embedded("drill-frame");
  layOut(felt, frame.dealer, frame.seats.join(""), 0);
  if (!byId("next")) for (const land of holdBack(felt, frame, new Map())) land();
}

formQuiz({
  // A second tap must not skip the answer, or play a hand that has not been seen yet.
  tapRestMs: 500,
  onShown(old, pressed) {
    say(...["#answer", "#question"].flatMap((part) => all(`${part} [data-say]`)).map((line) => line.textContent));
    // The lesson of a miss stays in view beside the next hand.
    if (pressed === "next") byId("answer").replaceWith(old.querySelector("#answer"));
    deal();
  },
});
deal();
