/** The felt: puts the server's fragments in place, and lands new cards one at a time. */

import { pileUp } from "./chips.js";
import { fit } from "./fit.js";
import { all, element } from "./page.js";

const VACANT = '<div class="bets"><div class="circle"></div></div>';
// What the server last sent for each seat. One that has not changed is left alone, with its animations.
const drawn = new WeakMap();

/** Put the dealer and the seats on a felt. `mine` is the seat that the reader follows, or a list of them. */
export function layOut(felt, dealer, seats, mine) {
  felt.querySelector(".dealer").innerHTML = dealer;
  const { content } = Object.assign(document.createElement("template"), { innerHTML: seats });
  const fresh = new Map([...content.children].map((seat) => [seat.dataset.seat, seat]));
  const own = [mine].flat().map(String);
  for (const seat of all(".seats > *", felt)) if (!fresh.has(seat.dataset.seat)) vacate(seat);
  for (const [number, source] of fresh) {
    const seat = seatAt(felt, number);
    redraw(seat, source.innerHTML);
    seat.className = source.className;
    seat.classList.toggle("mine", own.includes(number));
    seat.setAttribute("aria-label", source.getAttribute("aria-label"));
  }
  felt.classList.toggle("shared", fresh.size > 1 && Boolean(felt.querySelector(".seat:not(.mine)")));
  fit(felt);
}

/** Print a box at each of these seats, whether or not anyone is there. */
export function printBoxes(felt, numbers) {
  for (const seat of all(".seats > *", felt)) delete seat.dataset.open;
  for (const number of numbers) seatAt(felt, number).dataset.open = "";
  for (const seat of all(".seats > :not(.seat)", felt)) vacate(seat);
}

/** A seat's element, which is made if need be. It outlasts frames, so that a button in it keeps the focus. */
export function seatAt(felt, number) {
  const row = felt.querySelector(".seats");
  const next = [...row.children].find((seat) => Number(seat.dataset.seat) >= Number(number));
  if (next?.dataset.seat === String(number)) return next;
  const seat = element("section", "");
  seat.dataset.seat = number;
  return row.insertBefore(seat, next ?? null);
}

function vacate(seat) {
  if (!("open" in seat.dataset)) return seat.remove();
  seat.className = "vacant";
  seat.removeAttribute("aria-label");
  redraw(seat, VACANT);
}

function redraw(seat, html) {
  if (drawn.get(seat) === html) return;
  drawn.set(seat, html);
  for (const part of [...seat.childNodes]) if (!part.classList?.contains("pad")) part.remove();
  seat.insertAdjacentHTML("afterbegin", html);
  for (const stake of all("[data-amount]", seat)) stake.prepend(pileUp(Number(stake.dataset.amount)));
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
    const from = shoeMouth(card.closest(".felt"));
    const to = card.getBoundingClientRect();
    card.style.setProperty("--from", `${from.x - to.x - to.width / 2}px, ${from.y - to.y - to.height / 2}px`);
    card.classList.replace("unlanded", "landing");
    return card;
  };
}

/** Where cards come from: the shoe, or its corner on a felt that shows none. */
function shoeMouth(felt) {
  const shoe = felt.querySelector(".shoe").getBoundingClientRect();
  const { right, top } = felt.getBoundingClientRect();
  return shoe.width ? { x: shoe.x + shoe.width / 5, y: shoe.y + shoe.height * 0.6 } : { x: right - 50, y: top + 40 };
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
    const which = siblings.length > 1 ? `, hand ${siblings.indexOf(hand) + 1}` : "";
    const names = all("[data-order]", hand).map((card) => card.getAttribute("aria-label"));
    const first = Number(hand.querySelector("[data-order]").dataset.order);
    const facts = handsIn(frame).find(({ orders }) => orders.includes(first));
    const isPartial = facts !== frame.dealer_hand && facts.cards.includes(null) && facts.totals.length > 0;
    const total = isPartial ? `${facts.totals.at(-1)} showing` : hand.querySelector(".total").textContent;
    return `${ownerOf(seat)}${which}: ${names.join(", ")}.${total && ` ${total}.`}`;
  });
}

/** Whose a seat is, and which of the reader's boxes if they have several. */
export function ownerOf(seat) {
  const mine = all(".mine", seat.parentElement);
  if (!mine.includes(seat)) return seat.getAttribute("aria-label");
  return mine.length > 1 ? `You, box ${mine.indexOf(seat) + 1}` : "You";
}
