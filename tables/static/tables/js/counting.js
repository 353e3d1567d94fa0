/** A counting drill without page loads, with keys, and with a deck turned card by card. It works with no script too. */

import { askForCount } from "./count-field.js";
import { all, byId, showText } from "./page.js";

// The tap that follows the last card of a countdown must not land on the answer.
const REST_MS = 350;
let isWaiting = false;
let stopwatch = 0;

const say = (words) => {
  byId("announcer").textContent = words.filter(Boolean).join(" ");
};
const spoken = (cards) => cards.map((card) => card.getAttribute("aria-label")).join(", ");

async function fetchNext(address, body) {
  if (isWaiting) return;
  isWaiting = true;
  try {
    const response = await fetch(address, { method: body ? "POST" : "GET", body, headers: { "X-Quiz": "next" } });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const error = page.getElementById("error")?.textContent;
    if (error) showText(byId("error"), error);
    else if (page.getElementById("quiz")) show(page.getElementById("quiz"));
    else location.reload();
  } catch {
    showText(byId("error"), "The site can't be reached. Check your connection, and try again.");
  } finally {
    isWaiting = false;
  }
}

function show(quiz) {
  const pressed = document.activeElement.value;
  byId("quiz").replaceWith(quiz);
  const sameButton = all("button[value]", quiz).find(({ value }) => value === pressed);
  (byId("next") ?? sameButton ?? quiz).focus({ preventScroll: true });
  const figures = all(".quiz-figures > *").map(({ textContent }) => textContent);
  const shown = byId("next") ? [] : [spoken(all("#cloth [role=img]")), ...figures];
  say([byId("praise") && "Right.", ...shown, quiz.querySelector("[data-say]").textContent]);
  begin();
}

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
    say([spoken(cards) || byId("answer").querySelector("[data-say]").textContent]);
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

document.addEventListener("submit", (event) => {
  if (event.target.id !== "answer") return;
  event.preventDefault();
  // Safari before 16.4 can't be asked to include the button that was pressed.
  const body = new FormData(event.target);
  if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
  fetchNext(event.target.action, body);
});

document.addEventListener("click", (event) => {
  const next = event.target.closest("#next");
  // The second half of a double click must not skip an explanation, or answer a question not yet seen.
  const isRepeat = event.detail > 1 && event.target.closest("#next, button[value]");
  if (next || isRepeat) event.preventDefault();
  if (next && !isRepeat) fetchNext(next.href);
});

document.addEventListener("keydown", (event) => {
  const { target, ctrlKey, metaKey, altKey } = event;
  const key = event.key === " " ? "space" : event.key.toLowerCase();
  const isOwnKey = ["space", "enter"].includes(key) && target.matches("a:not(#next), button:not(#turn)");
  if (ctrlKey || metaKey || altKey || isOwnKey || target.matches("input")) return;
  const keysOf = ({ dataset }) => (dataset.keys ?? dataset.key).toLowerCase().split(" ");
  const control = all("[data-keys], [data-key]").find((each) => each.offsetParent && keysOf(each).includes(key));
  if (!control) return;
  event.preventDefault();
  if (!event.repeat) control.click();
});

begin();
