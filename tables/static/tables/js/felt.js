/** The felt: puts the server's fragments in place, sizes the cards, and lands new ones one at a time. */

import { all } from "./page.js";

const SMALLEST_CARD = 28;
const SMALLEST_BESIDE_OTHERS = 38;
// Below this width for each hand, the others sit small in rows of their own.
const ROOM_FOR_A_HAND = 92;
const NARROW_FELT = 420;
const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) fit(target.closest(".felt"));
});

/** Put the dealer and the seats on a felt, marking the seat that the reader follows. */
export function layOut(felt, dealer, seats, mine) {
  felt.querySelector(".dealer").innerHTML = dealer;
  felt.querySelector(".seats").innerHTML = seats;
  felt.querySelector(`.seat[data-seat="${mine}"]`)?.classList.add("mine");
  felt.classList.toggle("shared", all(".seat", felt).length > 1);
  fit(felt);
  for (const box of [felt, ...all(".felt-notes", felt)]) resizes.observe(box);
}

/** Make the cards as large as lets every hand lie on the felt. Splits have no limit, so CSS can't. */
function fit(felt) {
  const { clientWidth: width, clientHeight: height } = felt;
  const spots = all(".seats :is(.hand, .spot)", felt).length;
  const isShared = felt.classList.contains("shared");
  // A tall felt has height to spare, so it gives up on one row sooner.
  const rowWidth = spots * ROOM_FOR_A_HAND * (height > width * 0.9 ? 1.4 : 1);
  const isCrowded = isShared && width < Math.max(rowWidth, NARROW_FELT);
  felt.classList.toggle("crowded", isCrowded);
  const largest = Number(getComputedStyle(felt).getPropertyValue("--largest-card"));
  // Starting with room to spare keeps the size steady as a round's cards come.
  let card = Math.min(largest, width / 3.9, height / (isCrowded ? 5.9 : 4.7));
  if (isShared && !isCrowded) card = Math.min(card, width / spots / 1.45);
  felt.classList.remove("packed");
  if (shrink(felt, card, isCrowded ? SMALLEST_BESIDE_OTHERS : SMALLEST_CARD) || !isCrowded) return;
  felt.classList.add("packed");
  shrink(felt, card, SMALLEST_CARD);
}

/** Make the cards smaller, from `card` pixels wide down to `least`, and return whether they came to fit. */
function shrink(felt, card, least) {
  felt.style.setProperty("--card", `${Math.round(card)}px`);
  return !overflows(felt) || (card > least && shrink(felt, card * 0.95, least));
}

/** Whether the hands need more room than there is. A card in flight does not count. */
function overflows(felt) {
  const sticksOut = (hand) => {
    const box = hand.getBoundingClientRect();
    const room = hand.closest(".dealer, .seats").getBoundingClientRect();
    return box.left < room.left - 1 || box.right > room.right + 1;
  };
  return felt.scrollHeight > felt.clientHeight || all(".hand, .spot", felt).some(sticksOut);
}

/** Every hand in a frame as data, in the order in which the felt holds them. */
export function handsIn({ dealer_hand, places }) {
  return [dealer_hand, ...places.flatMap(({ hands }) => hands)].filter((hand) => hand?.cards.length);
}

/** Each card in a frame by its place in the deal: its code, or null while it is face down. */
export function cardsIn(frame) {
  return new Map(handsIn(frame).flatMap(({ cards, orders }) => orders.map((order, index) => [order, cards[index]])));
}

/**
 * Take back whatever of a frame has not been shown yet, and return the steps that bring it on in order.
 * Each step is a function that returns the card that it landed or turned.
 */
export function holdBack(felt, frame, shown) {
  const cards = all("[data-order]", felt).sort((a, b) => a.dataset.order - b.dataset.order);
  const isNew = (card) => !shown.has(Number(card.dataset.order));
  const toTurn = (card) => card.dataset.card && "late" in card.dataset && !shown.get(Number(card.dataset.order));
  const hole = felt.querySelector(".dealer [data-late]");
  const draws = hole ? all(".dealer [data-order]", felt).slice(2) : [];
  const steps = [
    ...cards.filter((card) => isNew(card) && !draws.includes(card)).map(landing),
    ...[hole].filter((card) => card && toTurn(card)).map(turning),
    ...draws.filter(isNew).map(landing),
    ...cards.filter((card) => card !== hole && toTurn(card)).map(turning),
  ];
  const showTotals = runningTotals(felt, frame);
  showTotals();
  return steps.map((step) => () => {
    const card = step();
    showTotals();
    return card;
  });
}

function landing(card) {
  card.classList.add("unlanded");
  return () => {
    card.classList.replace("unlanded", "landing");
    return card;
  };
}

function turning(card) {
  const face = card.querySelector("use");
  const label = card.getAttribute("aria-label");
  card.classList.add("covered");
  card.setAttribute("aria-label", "face-down card");
  face.setAttribute("href", "#card-back");
  return () => {
    card.classList.remove("landing");
    card.classList.replace("covered", "turning");
    card.setAttribute("aria-label", label);
    face.setAttribute("href", `#card-${card.dataset.card}`);
    return card;
  };
}

/** A function that shows each hand's total so far, and its own label once all its cards are shown. */
function runningTotals(felt, frame) {
  const hands = handsIn(frame).map(({ orders, totals }) => {
    const hand = felt.querySelector(`[data-order="${orders[0]}"]`).closest(".hand");
    const label = hand.querySelector(".total");
    return { hand, label, totals, whole: label.textContent };
  });
  return () => {
    for (const { hand, label, totals, whole } of hands) {
      const faces = all("[data-card]:not(.unlanded, .covered)", hand).length;
      label.textContent = hand.querySelector(".unlanded, .covered") ? (totals[faces - 1] ?? "") : whole;
    }
  };
}

/** The hands that some cards went to, in words for a screen reader. */
export function describeHands(cards, frame) {
  const hands = [...new Set(cards.map((card) => card.closest(".hand")))];
  return hands.map((hand) => {
    const seat = hand.closest("section");
    const siblings = all(".hand", seat);
    const owner = seat.classList.contains("mine") ? "You" : seat.getAttribute("aria-label");
    const which = siblings.length > 1 ? `, hand ${siblings.indexOf(hand) + 1}` : "";
    const names = all("[data-order]", hand).map((card) => card.getAttribute("aria-label"));
    const first = Number(hand.querySelector("[data-order]").dataset.order);
    const facts = handsIn(frame).find(({ orders }) => orders.includes(first));
    const isPartial = facts !== frame.dealer_hand && facts.cards.includes(null) && facts.total > 0;
    const total = isPartial ? `${facts.totals.at(-1)} showing` : hand.querySelector(".total").textContent;
    return `${owner}${which}: ${names.join(", ")}.${total && ` ${total}.`}`;
  });
}
