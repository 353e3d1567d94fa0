/** The felt: puts the server's fragments in place, and lands their new cards one at a time. */

import { all } from "./page.js";

/** Put the dealer and the seats on a felt, marking the seat that the reader follows. */
export function layOut(felt, dealer, seats, mine) {
  felt.querySelector(".dealer").innerHTML = dealer;
  felt.querySelector(".seats").innerHTML = seats;
  felt.querySelector(`.seat[data-seat="${mine}"]`)?.classList.add("mine");
  const hands = all(".seats .hand, .seats .spot", felt).length;
  felt.dataset.crowd = hands > 4 ? "many" : hands > 2 ? "some" : "few";
  felt.classList.toggle("shared", all(".seat", felt).length > 1);
}

/** Each card on a felt by its place in the deal: its code, or undefined while it is face down. */
export function cardsOn(felt) {
  return new Map(all("[data-order]", felt).map(({ dataset }) => [Number(dataset.order), dataset.card]));
}

/**
 * Take back whatever has not been shown yet, and return the steps that bring it on in order.
 * Each step is a function that returns the card that it landed or turned.
 */
export function holdBack(felt, shown) {
  const cards = all("[data-order]", felt).sort((a, b) => a.dataset.order - b.dataset.order);
  const isNew = (card) => !shown.has(Number(card.dataset.order));
  const toTurn = (card) =>
    card.dataset.card && "late" in card.dataset && !shown.get(Number(card.dataset.order));
  const [hole, , ...draws] = all(".dealer [data-order]", felt);
  const steps = [
    ...cards.filter((card) => isNew(card) && !draws.includes(card)).map(landing),
    ...[hole].filter((card) => card && toTurn(card)).map(turning),
    ...draws.filter(isNew).map(landing),
    ...cards.filter((card) => card !== hole && toTurn(card)).map(turning),
  ];
  all(".hand", felt).forEach(recount);
  return steps;
}

function landing(card) {
  card.classList.add("unlanded");
  return () => {
    card.classList.replace("unlanded", "landing");
    recount(card.closest(".hand"));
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
    recount(card.closest(".hand"));
    return card;
  };
}

/** Show a hand's total so far. Once all its cards are shown, the server's own words return. */
function recount(hand) {
  const label = hand.querySelector(".total");
  if (!label) return;
  label.dataset.whole ??= label.textContent;
  const ranks = all("[data-card]:not(.unlanded, .covered)", hand).map((card) => card.dataset.card.slice(0, -1));
  const hard = ranks.reduce((sum, rank) => sum + (rank === "A" ? 1 : Number(rank) || 10), 0);
  const soFar = ranks.includes("A") && hard <= 11 ? `soft ${hard + 10}` : String(hard || "");
  label.textContent = hand.querySelector(".unlanded, .covered") ? soFar : label.dataset.whole;
}

/** The hands that some cards went to, in words for a screen reader. */
export function describeHands(cards) {
  const hands = [...new Set(cards.map((card) => card.closest(".hand")))];
  return hands.map((hand) => {
    const seat = hand.closest("section");
    const siblings = all(".hand", seat);
    const owner = seat.classList.contains("mine") ? "You" : seat.getAttribute("aria-label");
    const which = siblings.length > 1 ? `, hand ${siblings.indexOf(hand) + 1}` : "";
    const names = all("[data-order]", hand).map((card) => card.getAttribute("aria-label"));
    const total = hand.querySelector(".total").textContent.replace(" + ?", " showing");
    return `${owner}${which}: ${names.join(", ")}. ${total}.`;
  });
}
