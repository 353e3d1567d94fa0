/** A counting drill: each question read out, a stopwatch, and a deck turned card by card. */

import { askForCount } from "./count-field.js";
import { all, byId } from "./page.js";
import { formQuiz, say } from "./quiz.js";

// The tap that follows the last card of a countdown must not land on the answer.
const REST_MS = 350;
let stopwatch = 0;

const spoken = (cards) => cards.map((card) => card.getAttribute("aria-label")).join(", ");

function begin() {
  clearInterval(stopwatch);
  if (byId("stopwatch")) runStopwatch(byId("stopwatch"));
  if (byId("cards")?.dataset.atATime) turnCards(byId("cards"));
  else if (byId("count-answer")) askForCount();
}

function runStopwatch(face) {
  const start = performance.now() - face.dataset.seconds * 1000;
  stopwatch = setInterval(() => {
    const seconds = (performance.now() - start) / 1000;
    face.textContent = `${Math.floor(seconds)} of ${face.dataset.limit} s`;
    face.classList.toggle("over", seconds > face.dataset.limit);
  }, 200);
}

/** Show a deck a card or two at a time, then ask for the count. */
function turnCards(holder) {
  const deck = [...holder.children];
  const turn = () => {
    const cards = deck.splice(0, Number(holder.dataset.atATime));
    holder.replaceChildren(...cards);
    say(spoken(cards) || byId("answer").querySelector("[data-say]").textContent);
    if (cards.length) return;
    byId("turn").onclick = byId("cloth").onclick = null;
    byId("turning").hidden = true;
    setTimeout(() => {
      byId("answer").hidden = false;
      askForCount();
    }, REST_MS);
  };
  holder.classList.add("turning");
  byId("answer").hidden = true;
  byId("turning").hidden = false;
  byId("turn").onclick = byId("cloth").onclick = turn;
  turn();
}

formQuiz({
  onShown() {
    const figures = all(".quiz-figures > *").map(({ textContent }) => textContent);
    const shown = byId("next") ? [] : [spoken(all("#cloth [role=img]")), ...figures];
    say(byId("praise") && "Right.", ...shown, byId("quiz").querySelector("[data-say]").textContent);
    begin();
  },
});
begin();
