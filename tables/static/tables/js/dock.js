/** Everything round the felt that a frame changes. Controls are never replaced, so focus stays put. */

import { Clock } from "./clock.js";
import { all, byId, element, showText } from "./page.js";
import { playSound } from "./sounds.js";

const ANNOUNCEMENTS_KEPT = 20;
const QUESTIONS = ["decide", "insurance", "early_surrender"];
const NO_MONEY = ["out_of_money", "short_of_money", "staked_elsewhere"];
const plainTitle = document.title;
const countdown = new Clock(byId("clock"), { hurrySeconds: 10 });
let shown = null;
let cardsLeft = null;
let heldPanel = null;
let duePanel = "idle";

/** Tell a screen reader. */
export function announce(text) {
  const log = byId("announcer");
  if (text) log.append(element("p", text));
  while (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild.remove();
}

export function showRefusal(text) {
  byId("refusal").textContent = text;
}

export function showCoach(text, tone, link) {
  const coach = byId("coach");
  if (coach.textContent === text) return;
  coach.dataset.tone = tone;
  coach.replaceChildren(...(link ? [Object.assign(element("a", text), { href: link })] : text ? [text] : []));
  announce(text);
}

export function light(move) {
  for (const button of all("[data-command]")) button.classList.toggle("lit", button.dataset.command === move);
}

/** Enable the controls of these commands. aria-disabled, unlike disabled, lets one keep the focus. */
export function enable(commands) {
  for (const control of all("[data-command], [data-needs]")) {
    control.setAttribute("aria-disabled", !commands.includes(control.dataset.needs ?? control.dataset.command));
  }
}

/** Keep one of the page's own panels of controls up whatever the frames ask for, or with null stop. */
export function holdPanel(name) {
  heldPanel = name;
  showPanel(duePanel);
}

/** While a frame's cards land: the stake has gone, and nothing gives the result away. */
export function showDealing(frame) {
  const { you } = frame;
  if (you.seat !== null) byId("bankroll").textContent = you.unpaid_text ?? you.balance_text;
  cardsLeft = frame.shoe?.cards_left ?? null;
  byId("result").hidden = byId("notice").hidden = true;
  showCoach("", "neutral");
  showRefusal("");
  light(null);
  showText(byId("status"), "Dealing …");
  byId("felt").classList.remove("taking-bets");
  if (you.in_round && ["bet", "idle"].includes(duePanel)) {
    showPanel(you.status_code === "card" ? "card" : "moves");
    markOffered(["hit", "stand"]);
  }
  countdown.stop();
}

export function showCardsLeft(unlanded) {
  if (cardsLeft !== null) byId("cards-left").textContent = cardsLeft + unlanded;
}

/** Once a frame's cards have landed. `words` tell a screen reader what they were. */
export function showFrame(frame, words) {
  const { you } = frame;
  const before = shown;
  shown = frame;
  if (you.turn !== before?.you.turn) light(null);
  if (before && (you.turn !== before.you.turn || you.status_code !== before.you.status_code)) showRefusal("");
  showMoney(you);
  showControls(frame);
  showText(byId("status"), you.result && you.status_code === "bet" ? "" : you.status);
  showText(byId("warning"), you.warning ?? "");
  showFelt(frame);

  const isMyTurn = QUESTIONS.includes(you.status_code) || (you.status_code === "bet" && Boolean(frame.clock));
  document.title = isMyTurn ? `● Your turn · ${plainTitle}` : plainTitle;
  countdown.run(frame, { onHurry: (left) => isMyTurn && announce(`${left} seconds left.`) });
  const isNewResult = you.result && (frame.round !== before?.round || before.phase !== "betting");
  if (isNewResult && before) playSound("paid");
  const news = [
    ...words,
    isNewResult && byId("result").textContent.replace(/\s+/g, " "),
    you.warning !== before?.you.warning && you.warning,
    frame.notice !== before?.notice && frame.notice,
    (you.status !== before?.you.status || words.length) && you.status,
  ];
  announce(news.filter(Boolean).join(" "));
}

function showMoney(you) {
  byId("purse").hidden = you.seat === null;
  byId("bankroll").textContent = you.balance_text ?? "";
  byId("result").innerHTML = you.result ?? "";
  byId("result").hidden = !you.result;
}

function showFelt({ phase, clock, notice, shoe, you }) {
  const felt = byId("felt");
  felt.classList.toggle("taking-bets", phase === "betting" && Boolean(clock) && you.status_code === "bet");
  showText(byId("notice"), notice ?? "");
  showText(
    byId("count"),
    you.count ? `Running ${signed(you.count.running, 0)}\nTrue ${signed(you.count.true, 1)}` : "",
  );
  byId("cards-left").textContent = shoe?.cards_left ?? "";
  byId("cards-left").closest(".shoe").hidden = !byId("cards-left").textContent;
}

/** A count with its sign. One that rounds to zero has none. */
function signed(number, digits) {
  const size = Math.abs(number).toFixed(digits);
  return Number(size) ? (number > 0 ? "+" : "−") + size : size;
}

function showControls({ you, phase, hints }) {
  const focused = document.activeElement;
  for (const part of all("[data-seated]")) part.hidden = you.seat === null;
  for (const button of all("[data-only-when-allowed]")) button.hidden = !you.commands.includes(button.dataset.command);
  for (const button of all('[data-command="hint"]')) button.hidden = !hints;
  markOffered(you.commands);
  const inHand = you.in_round && phase !== "betting";
  const mayBet = you.commands.includes("bet") && !NO_MONEY.includes(you.status_code);
  // A page that never takes a bet has no use for the limits.
  if (mayBet || you.is_host !== undefined) byId("limits").hidden = false;
  const offer = ["insurance", "early_surrender", "card"].includes(you.status_code) && you.status_code;
  showPanel(offer || (inHand ? "moves" : mayBet ? "bet" : "idle"));
  if (you.status_code !== "insurance") byId("insurance").value = "";
  byId("insurance").placeholder = you.most_insurance ?? "";
  byId("insurance-range").textContent = `(1 to ${you.most_insurance})`;
  keepFocusNear(focused);
}

/** A control that is on offer keeps its colour while it only rests, so the dock does not flicker. */
function markOffered(commands) {
  for (const control of all("[data-command], [data-needs]")) {
    control.classList.toggle("offered", commands.includes(control.dataset.needs ?? control.dataset.command));
  }
}

function showPanel(name) {
  const focused = document.activeElement;
  duePanel = name;
  for (const panel of all("[data-panel]")) panel.hidden = panel.dataset.panel !== (heldPanel ?? name);
  keepFocusNear(focused);
}

/** A control that has gone can't hold the focus, so keep it near rather than lose it. */
function keepFocusNear(focused) {
  if (focused !== document.body && !focused.getClientRects().length) byId("dock").focus({ preventScroll: true });
}
