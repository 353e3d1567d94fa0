/** Everything round the felt that a frame changes. Controls are never replaced, so focus stays put. */

import { runClock, stopClock } from "./clock.js";
import { all, byId, element, showText } from "./page.js";
import { chipSound } from "./sounds.js";

const ANNOUNCEMENTS_KEPT = 20;
const plainTitle = document.title;
let shown = null;

export function announce(text) {
  const log = byId("announcer");
  if (text) log.append(element("p", text));
  while (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild.remove();
}

export function showRefusal(text) {
  byId("refusal").textContent = text;
}

/** Enable the controls of these commands. aria-disabled, unlike disabled, lets one keep the focus. */
export function enable(commands) {
  for (const control of all("[data-command], [data-needs]")) {
    control.setAttribute("aria-disabled", !commands.includes(control.dataset.needs ?? control.dataset.command));
  }
}

/** While a frame's cards land: the stake has gone, and nothing gives the result away. */
export function showDealing({ you }) {
  // A long hint on a phone has scrolled the dealer away.
  if (byId("hint").firstChild) scrollTo(0, 0);
  if (you.seat !== null) byId("bankroll").textContent = you.unpaid_text ?? you.balance_text;
  byId("result").hidden = byId("review").hidden = byId("notice").hidden = true;
  byId("hint").replaceChildren();
  showText(byId("status"), "Dealing …");
  byId("felt").classList.remove("taking-bets");
  stopClock();
}

/** Once a frame's cards have landed. `words` tell a screen reader what they were. */
export function showFrame(frame, words) {
  const { you } = frame;
  const before = shown;
  const focused = document.activeElement;
  shown = frame;
  showMoney(frame, before);
  showOffers(frame);
  showShoe(frame);
  showHostTools(frame);
  showText(byId("status"), you.result && you.status === "Place your bet." && frame.clock === null ? "" : you.status);
  showText(byId("warning"), you.warning ?? "");
  byId("felt").classList.toggle("taking-bets", frame.phase === "betting" && frame.clock !== null);
  byId("company").hidden = frame.closed;
  byId("letters").textContent = you.letters;
  if (you.turn !== before?.you.turn) byId("hint").replaceChildren();
  if (you.farewell || you.seat !== null) showText(byId("farewell"), you.farewell ?? "");
  const isMyTurn = Boolean(you.hand) || (frame.clock !== null && you.commands.includes("bet") && you.commands.includes("sit_out"));
  document.title = isMyTurn ? `● Your turn · ${plainTitle}` : plainTitle;
  runClock(frame, (warning) => isMyTurn && announce(warning));

  const isNewResult = you.result && (frame.round !== before?.round || before.phase !== "betting");
  if (isNewResult && before) chipSound(4);
  const news = [
    ...words,
    isNewResult && byId("result").textContent.replace(/\s+/g, " "),
    you.farewell,
    you.warning !== before?.you.warning && you.warning,
    frame.notice !== before?.notice && frame.notice,
    (you.status !== before?.you.status || words.length) && you.status,
  ];
  announce(news.filter(Boolean).join(" "));
  if (you.hand && you.hand !== before?.you.hand && !focused.closest(".side")) {
    document.querySelector(".mine .hand.active")?.scrollIntoView({ block: "nearest" });
  }
  // A control that has gone can't hold the focus, so keep it near rather than lose it.
  if (focused !== document.body && !focused.getClientRects().length) byId("dock").focus({ preventScroll: true });
}

function showMoney({ you, round }, before) {
  const bet = byId("bet");
  byId("purse").hidden = you.seat === null;
  byId("bankroll").textContent = you.balance_text ?? "";
  byId("result").innerHTML = you.result ?? "";
  byId("result").hidden = !you.result;
  byId("review").hidden = !you.result || "demo" in byId("table").dataset;
  byId("review").firstChild.href = `/rounds/${round}/`;
  const isUntouched = bet.value === String(before?.you.default_bet ?? "");
  if (you.default_bet && isUntouched && bet.value !== String(you.default_bet)) bet.value = you.default_bet;
}

function showOffers({ you, phase }) {
  byId("dock").classList.toggle("in-hand", Boolean(you.in_round) && phase !== "betting");
  for (const part of all("[data-seated]")) part.hidden = you.seat === null;
  byId("to-lobby").hidden = you.seat !== null;
  for (const button of all("[data-only-when-allowed]")) button.hidden = !you.commands.includes(button.dataset.command);
  if (byId("insurance-form")) {
    byId("insurance-form").hidden = !you.commands.includes("decline");
    if (byId("insurance-form").hidden) byId("insurance").value = "";
    byId("insurance").placeholder = you.most_insurance ?? "";
    byId("insurance-range").textContent = `(1 to ${you.most_insurance})`;
  }
  if (byId("picker")) {
    byId("picker").hidden = !you.commands.includes("draw");
    byId("card-label").textContent = you.commands.includes("draw") ? you.status : "Card";
    byId("cards-ahead").textContent = you.cards_ahead ?? "";
    byId("queue").hidden = !you.cards_ahead;
  }
}

function showShoe({ shoe, next_shoe, notice, you }) {
  const signed = (number, digits) => (number > 0 ? "+" : "") + number.toFixed(digits);
  byId("cards-left").textContent = shoe.cards_left;
  showText(byId("notice"), notice);
  showText(byId("count"), you.count ? `Running ${signed(you.count.running, 0)}\nTrue ${signed(you.count.true, 1)}` : "");
  if (byId("decks")) byId("decks").placeholder = shoe.decks;
  if (byId("commitment")) {
    showText(byId("commitment"), shoe.commitment);
    showText(byId("next-commitment"), next_shoe.commitment);
  }
}

/** The switches, and whom the host can remove: anyone who is seated or has spoken. */
export function showHostTools({ you, hints, players }) {
  byId("count-option").hidden = !hints || you.seat === null;
  byId("show-count").checked = Boolean(you.count);
  byId("hints-option").hidden = !you.is_host;
  byId("allow-hints").checked = hints;
  const speakers = all("#chat-lines b").map((name) => name.textContent);
  const others = [...new Set([...players, ...speakers])].filter((name) => name !== byId("table").dataset.player);
  const choice = byId("removed");
  byId("remove-form").hidden = !you.is_host || !others.length;
  if ([...choice.options].map((option) => option.value).join() !== others.join()) {
    const chosen = choice.value;
    choice.replaceChildren(...others.map((name) => new Option(name, name, false, name === chosen)));
  }
}
