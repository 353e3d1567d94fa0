/** Everything round the felt that a frame changes. Controls are never replaced, so focus stays put. */

import { Clock } from "./clock.js";
import { all, byId, element, showText } from "./page.js";
import { playSound } from "./sounds.js";

const ANNOUNCEMENTS_KEPT = 20;
const QUESTIONS = ["decide", "insurance", "early_surrender"];
const NO_MONEY = ["out_of_money", "short_of_money", "staked_elsewhere"];
// A plain shuffle is news only as it happens. Other notices explain what is on the felt, and stay.
const SHUFFLES = ["shuffle", "shoe_low", "cut_card", "reshuffle"];
const SHUFFLE_NOTICE_MS = 4000;
const plainTitle = document.title;
const countdown = new Clock(byId("clock"), { hurrySeconds: 10 });
let shown = null;
let cardsLeft = null;
let noticed = null;
let noticeTimer = 0;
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
export function showDealing(frame, isUndealt) {
  const { you } = frame;
  showUnpaid(frame, isUndealt);
  cardsLeft = frame.shoe?.cards_left ?? null;
  byId("result").hidden = true;
  // A shuffle that follows the round waits for its last card.
  if (frame.phase !== "betting" || frame.notice_code === "reshuffle") showNotice(frame);
  else byId("notice").hidden = true;
  showCoach("", "neutral");
  showRefusal("");
  light(null);
  showText(byId("status"), "Dealing …");
  byId("felt").classList.remove("taking-bets");
  delete byId("felt").dataset.asking;
  if (you.in_round && ["bet", "idle"].includes(duePanel)) {
    showPanel(you.status_code === "card" ? "card" : "moves");
    markOffered(["hit", "stand"]);
  }
  countdown.stop();
}

/** The balance without the hands' winnings, and until the deal is over without the side bets' too. */
export function showUnpaid({ you }, isUndealt = false) {
  if (you.seat === null) return;
  byId("bankroll").textContent = (isUndealt && you.undealt_text) || (you.unpaid_text ?? you.balance_text);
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
  showNotice(frame);

  const isMyTurn = QUESTIONS.includes(you.status_code) || (you.status_code === "bet" && Boolean(frame.clock));
  document.title = isMyTurn ? `● Your turn · ${plainTitle}` : plainTitle;
  countdown.run(frame, { onHurry: (left) => isMyTurn && announce(`${left} seconds left.`) });
  const isNewResult = you.result && (frame.round !== before?.round || before.phase !== "betting");
  const news = [
    ...words,
    isNewResult && byId("result").textContent.replace(/\s+/g, " "),
    you.warning !== before?.you.warning && you.warning,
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

function showFelt({ phase, clock, shoe, you }) {
  const felt = byId("felt");
  felt.classList.toggle("taking-bets", phase === "betting" && Boolean(clock) && you.status_code === "bet");
  felt.dataset.asking = you.boxes?.length > 1 ? you.status_code : "";
  showText(byId("count"), you.count ? countLines(you.count) : "");
  byId("cards-left").textContent = shoe?.cards_left ?? "";
  byId("cards-left").parentElement.hidden = !byId("cards-left").textContent;
}

function showNotice(frame) {
  const before = noticed;
  noticed = frame;
  const text = frame.notice ?? "";
  const isNew = text !== (before?.notice ?? "") || (before && wasShuffled(before, frame));
  if (!SHUFFLES.includes(frame.notice_code)) {
    clearTimeout(noticeTimer);
    showText(byId("notice"), text);
    if (isNew) announce(text);
  } else if (isNew && before) {
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => showText(byId("notice"), ""), SHUFFLE_NOTICE_MS);
    showText(byId("notice"), text);
    announce(text);
    playSound("shuffle");
  }
}

/** An untouched shoe keeps its id when it is shuffled, and then only the host's turn moves on. */
function wasShuffled(before, after) {
  const isAsItWas = before.round === after.round && String(before.you.commands) === String(after.you.commands);
  const hostActed = isAsItWas && after.you.commands.includes("shuffle") && before.you.turn !== after.you.turn;
  return hostActed || before.shoe?.id !== after.shoe?.id;
}

/** The player's count, with only the lines that their system has. */
function countLines(count) {
  const running = signed(count.running, Number.isInteger(count.running) ? 0 : 1);
  const lines = [count.system, `Running ${running}`, count.true !== null && `True ${signed(count.true, 1)}`];
  if ("betting" in count) lines.push(`Aces left ${count.aces_left}`, `Betting ${signed(count.betting, 1)}`);
  return lines.filter(Boolean).join("\n");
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
  const insuring = you.status_code === "insurance" ? String(you.seat) : "";
  // A stake that was typed for one box is not the next one's.
  if (!insuring || insuring !== byId("insurance").dataset.box) byId("insurance").value = "";
  byId("insurance").dataset.box = insuring;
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
