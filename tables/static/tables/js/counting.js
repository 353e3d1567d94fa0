/** A counting drill: each question read out, a stopwatch, and a countdown's cards turned by hand or at a set speed. */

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
  const start = performance.now() - (face.dataset.seconds - face.dataset.leadIn) * 1000;
  stopwatch = setInterval(() => {
    const seconds = Math.max(performance.now() - start, 0) / 1000;
    face.textContent = `${Math.floor(seconds)} of ${face.dataset.limit} s`;
    face.classList.toggle("over", seconds > face.dataset.limit);
  }, 200);
}

/** Show the cards a few at a time, then ask for the count. */
function turnCards(holder) {
  const deck = [...holder.children];
  const { atATime, speed, leadIn } = holder.dataset;
  /** Turn the next cards, and tell whether there were any. */
  const turn = () => {
    const cards = deck.splice(0, Number(atATime));
    holder.replaceChildren(...cards);
    say(spoken(cards) || byId("answer").querySelector("[data-say]").textContent);
    return cards.length > 0;
  };
  holder.classList.add("turning");
  holder.replaceChildren();
  byId("answer").hidden = true;
  if (Number(speed)) turnAtSpeed(turn, (1000 * atATime) / speed, 1000 * leadIn);
  else turnByHand(turn);
}

function turnByHand(turn) {
  byId("turning").hidden = false;
  byId("turn").onclick = byId("cloth").onclick = () => {
    if (turn()) return;
    byId("turn").onclick = byId("cloth").onclick = null;
    byId("turning").hidden = true;
    setTimeout(askForAnswer, REST_MS);
  };
  turn();
}

function turnAtSpeed(turn, gapMs, leadInMs) {
  let due = performance.now() + leadInMs;
  const tick = () => {
    byId("get-ready").hidden = true;
    if (!turn()) return askForAnswer();
    // A late timer is made up for, so the speed holds, but never by flashing a card too briefly to be read.
    due = Math.max(due + gapMs, performance.now() + 0.75 * gapMs);
    setTimeout(tick, due - performance.now());
  };
  byId("get-ready").hidden = false;
  setTimeout(tick, leadInMs);
}

function askForAnswer() {
  byId("answer").hidden = false;
  askForCount();
}

// Enter after the count goes on to the aces, while they are still to be typed.
document.addEventListener("keydown", (event) => {
  const aces = byId("aces-answer");
  if (event.key !== "Enter" || event.target.id !== "count-answer" || !aces || aces.value) return;
  event.preventDefault();
  aces.focus();
});

formQuiz({
  onShown() {
    const figures = all(".quiz-figures > *").map(({ textContent }) => textContent);
    const shown = byId("next") ? [] : [spoken(all("#cloth [role=img]")), ...figures];
    say(byId("praise") && "Right.", ...shown, byId("quiz").querySelector("[data-say]").textContent);
    begin();
  },
});
begin();
