/** The drill: each question dealt onto the felt and read out, and the clock of a run. */

import { Clock } from "./clock.js";
import { holdBack, layOut } from "./felt.js";
import { all, byId, embedded, showText } from "./page.js";
import { formQuiz, say } from "./quiz.js";

const HURRY_SECONDS = 20;
// A key or a tap meant for the run's last hand must not start another run.
const RESULT_REST_MS = 1000;
const RETRY_MS = 2000;
let clock = null;

/** Fit the question to the felt. A new one's cards all land together, since nobody need wait for them. */
function deal() {
  const felt = byId("felt");
  if (!felt) return;
  const frame = embedded("drill-frame");
  layOut(felt, frame.dealer, frame.seats.join(""), 0);
  if (!byId("next")) for (const land of holdBack(felt, frame, new Map())) land();
}

/** Count a run down, and ask for its result at the end. The server's clock is the one that counts. */
function countDown() {
  clock?.stop();
  const face = byId("run-clock");
  if (!face?.dataset.seconds) return;
  clock = new Clock(face, { digits: document.createElement("span"), hurrySeconds: HURRY_SECONDS });
  let isOver = false;
  const onTick = async (exact) => {
    const left = Math.ceil(exact);
    showText(face, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    if (left || isOver) return;
    isOver = true;
    if (await showStep(face.dataset.then)) return;
    setTimeout(() => {
      isOver = false;
    }, RETRY_MS);
  };
  const onHurry = (left) => say(`${left} seconds left.`);
  clock.run({ clock: Number(face.dataset.seconds), arrivedAt: performance.now() }, { onTick, onHurry });
}

function restBeforeAnotherRun() {
  const start = document.querySelector("[data-command=start]");
  start?.setAttribute("aria-disabled", "true");
  setTimeout(() => start?.removeAttribute("aria-disabled"), RESULT_REST_MS);
}

const showStep = formQuiz({
  // A second tap must not skip the answer, or play a hand that has not been seen yet.
  tapRestMs: 500,
  keyRestMs: 250,
  onShown(old, pressed) {
    const isNext = pressed === "next";
    const parts = isNext ? ["#question"] : ["#answer", "#question"];
    say(...parts.flatMap((part) => all(`${part} [data-say]`)).map((line) => line.textContent));
    // The lesson of a miss stays in view beside the next hand.
    if (isNext) byId("answer").replaceWith(old.querySelector("#answer"));
    deal();
    countDown();
    restBeforeAnotherRun();
  },
});
deal();
countDown();
