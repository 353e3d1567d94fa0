/** A demo table's cards. Each one typed or tapped waits its turn, so none is dropped while another lands. */

import { isTyping } from "../controls.js";
import { holdPanel, showRefusal } from "../dock.js";
import { all, byId, element } from "../page.js";
import { wireLine } from "./lines.js";

// The picker outlasts the last card needed by this long, so that a card in mid-word is not read as moves.
const LINGER_MS = 700;

/** Who gets each card: for the bets that Deal would repeat, and folded away for any other number of boxes. */
function showOrders({ card_orders = [], default_boxes }) {
  const usual = card_orders[(default_boxes?.length ?? 1) - 1];
  const others = card_orders.filter((order) => order !== usual);
  byId("card-order").textContent = usual ?? "";
  byId("other-boxes").hidden = !others.length;
  byId("other-orders").replaceChildren(...others.map((order) => element("p", order, "help")));
}

export function wireDemo(play) {
  const field = byId("card");
  let waiting = [];
  let lingering = 0;

  function sendNext() {
    if (!play.isIdle || !waiting.length) return;
    const { type, cards, undo } = waiting.shift();
    if (type === "draw" && !play.frame.you.commands.includes("draw")) return sendNext();
    play.act(type, { cards }, { undo: () => giveBack(cards, undo) });
  }

  /** Cards that were meant to follow a refused one would go to the wrong hands, so they return to the field. */
  function giveBack(cards, undo) {
    const later = [...waiting.map((entry) => entry.cards), field.value].filter(Boolean);
    waiting = [];
    if (!later.length) return undo?.();
    field.value = [cards, ...later].join(" ").trim();
    linger();
  }

  function give(type, cards, undo) {
    if (!play.isOnline) {
      undo?.();
      return showRefusal("You are offline, so that was not sent.");
    }
    waiting.push({ type, cards, undo });
    sendNext();
  }

  function linger() {
    if (byId("picker").hidden) return;
    holdPanel("card");
    clearTimeout(lingering);
    lingering = setTimeout(() => {
      if (field.value && document.activeElement === field && !play.frame.you.commands.includes("draw")) linger();
      else holdPanel(null);
    }, LINGER_MS);
  }

  wireLine("card", (cards, undo) => give("cards", cards, undo));
  wireLine("ahead", (cards, undo) => give("cards", cards, undo));
  for (const button of all("[data-rank]")) {
    button.addEventListener("click", () => {
      give("cards", button.dataset.rank + document.querySelector('[name="suit"]:checked').value);
    });
  }
  byId("any-card").addEventListener("click", () => give("draw"));
  for (const name of ["keydown", "click"]) byId("picker").addEventListener(name, linger);
  addEventListener(
    "keydown",
    (event) => {
      if (byId("picker").hidden || isTyping(event) || !/^[a-z0-9]$/i.test(event.key)) return;
      event.stopPropagation();
      field.focus();
      linger();
    },
    { capture: true },
  );

  play.on("idle", sendNext);
  play.on("offline", () => waiting.length && giveBack(""));
  play.on("shown", ({ you }) => {
    byId("card-label").textContent = you.status_code === "card" ? you.status : "Next card";
    showOrders(you);
    byId("cards-ahead").textContent = you.cards_ahead ?? "";
    byId("queue").hidden = !you.cards_ahead;
  });
}
