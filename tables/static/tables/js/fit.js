/** Sizes the cards and stands the seats along the rail. Splits have no limit, so CSS can't. */

import { all } from "./page.js";

// Layouts by their classes in css/felt/layouts.css, the roomiest first, each with the narrowest card that it may have.
const ALONE = [
  ["", 46],
  ["wrapped", 36],
  ["tight", 32],
  ["tight wrapped", 28],
  ["tight", 20],
  ["tight wrapped", 20],
];
const IN_A_ROW = ["", 50];
const CROWDED = [
  ["crowded", 42],
  ["crowded tight", 34],
  ["crowded tight wrapped", 34],
  ["crowded tight packed", 30],
  ["crowded tight packed wrapped", 28],
  ["crowded tight packed", 20],
  ["crowded tight packed wrapped", 20],
];
// Where the cards are being counted, none may be packed out of sight, so all else goes instead.
const COUNTED = CROWDED.map(([layout, least]) => [layout.replace("packed", "bare"), least]);
const CLASSES = ["crowded", "tight", "packed", "bare", "wrapped"];
// Below this width for each hand, the others sit small in rows of their own.
const ROOM_FOR_A_HAND = 80;
const NARROW_FELT = 420;
const WIDE_FELT = 620;
const LETTERING_SHAPE = 640 / 96;
const WIDEST_LETTERING = 576;
const watched = new WeakSet();
const resizes = new ResizeObserver((entries) => {
  for (const felt of new Set(entries.map(({ target }) => target.closest(".felt"))))
    requestAnimationFrame(() => fit(felt));
});

/** Make the cards as large as lets every hand lie on the felt, now and whenever its room changes. */
export function fit(felt) {
  if (!watched.has(felt)) for (const box of [felt, ...all(".felt-notes, .felt-corner", felt)]) resizes.observe(box);
  watched.add(felt);
  const { clientWidth: width, clientHeight: height } = felt;
  if (!width) return;
  const seats = all(".seat", felt);
  const hands = seats.reduce((sum, seat) => sum + Math.max(1, all(".hand", seat).length), 0);
  const isShared = felt.classList.contains("shared");
  // A tall felt has height to spare, so it gives up on one row sooner.
  const hasRow = width >= Math.max(NARROW_FELT, hands * ROOM_FOR_A_HAND * (height > width * 0.9 ? 1.4 : 1));
  const crowded = felt.closest("[data-counted]") ? COUNTED : CROWDED;
  const layouts = isShared ? [...(hasRow ? [IN_A_ROW] : []), ...crowded] : ALONE;
  felt.classList.toggle("narrow-felt", width <= WIDE_FELT);
  sortSeats(felt, width);

  const largest = Number(getComputedStyle(felt).getPropertyValue("--largest-card"));
  layouts.some(([layout, least]) => {
    for (const name of CLASSES) felt.classList.toggle(name, layout.includes(name));
    const isCrowded = layout.includes("crowded");
    const bow = width > WIDE_FELT && !isCrowded ? Math.min(height * 0.46, width * 0.28) : width * 0.15;
    felt.style.setProperty("--bow", `${Math.round(layout.includes("tight") ? bow / 3 : bow)}px`);
    // Starting with room to spare keeps the size steady as a round's cards come.
    const roomy = Math.min(largest, width / 4.4, height / (isCrowded ? 6.6 : 5.4));
    const most = isCrowded ? roomy : Math.min(roomy, width / hands / (isShared ? 1.4 : 1.8));
    return largestThatFits(felt, least, Math.max(least, Math.round(most)));
  });
  clearLettering(felt);
}

/** Give the lettering the best room that the raised seats leave: between them, or above them. */
function clearLettering(felt) {
  const middle = felt.querySelector(".felt-middle");
  const { left, right, bottom, width, height } = middle.getBoundingClientRect();
  const centre = (left + right) / 2;
  // The lettering's ends curve up, so a seat may rise a little beneath them.
  const seats = all(".seats > *", felt)
    .map((seat) => seat.firstElementChild.getBoundingClientRect())
    .filter((box) => box.width)
    .map((box) => ({ rise: bottom - box.top - 8, gap: Math.max(box.left - centre, centre - box.right, 0) }));
  const rooms = [0, ...seats.map(({ rise }) => Math.max(0, rise))].map((foot) => {
    const half = Math.min(width / 2, ...seats.filter(({ rise }) => rise > foot).map(({ gap }) => gap));
    return { foot, half, size: Math.min(2 * half, (height - foot) * LETTERING_SHAPE, WIDEST_LETTERING) };
  });
  const [{ foot, half }] = rooms.sort((a, b) => b.size - a.size || b.foot - a.foot);
  middle.style.setProperty("--clear-foot", `${foot}px`);
  middle.style.setProperty("--clear-sides", `${width / 2 - half}px`);
}

/** Mark the seats that are not the reader's to play or bet on, and share them evenly among their rows. */
function sortSeats(felt, width) {
  for (const seat of all(".seats > *", felt)) {
    seat.classList.toggle("far", !seat.matches(".mine, .vacant") && !seat.querySelector(".pad"));
  }
  const others = all(".far", felt).length || 1;
  const rows = Math.ceil(others / Math.floor(Math.max(1, width / 74)));
  felt.style.setProperty("--across", Math.ceil(others / rows));
}

/** Leave the cards at the largest width between two that fits, and return whether any does. */
function largestThatFits(felt, least, most) {
  if (fitsAt(felt, most)) return true;
  if (!fitsAt(felt, least)) return false;
  let [fitting, tooLarge] = [least, most];
  while (tooLarge - fitting > 2) {
    const middle = Math.round((fitting + tooLarge) / 2);
    if (fitsAt(felt, middle)) fitting = middle;
    else tooLarge = middle;
  }
  return fitsAt(felt, fitting);
}

function fitsAt(felt, card) {
  felt.style.setProperty("--card", `${card}px`);
  followRail(felt);
  return !overflows(felt);
}

/** Raise each seat by as much as the rail, which is half an ellipse, has risen under it. */
function followRail(felt) {
  const { left, width } = felt.getBoundingClientRect();
  const bow = Number.parseFloat(felt.style.getPropertyValue("--bow"));
  const seats = all(".seats > *", felt);
  const lifts = seats.map((seat) => {
    const box = seat.getBoundingClientRect();
    const reach = Math.abs(box.left + box.width / 2 - left - width / 2) + Math.min(box.width * 0.4, 60);
    return bow * (1 - Math.sqrt(1 - Math.min(0.97, reach / (width / 2)) ** 2));
  });
  seats.forEach((seat, index) => {
    seat.style.setProperty("--lift", `${Math.round(lifts[index])}px`);
  });
}

/** Whether the hands need more room than there is. A card in flight does not count. */
function overflows(felt) {
  const boxes = (selector) => all(selector, felt).map((part) => part.getBoundingClientRect());
  const sticksOut = (part) => {
    const box = part.getBoundingClientRect();
    const room = part.closest(".dealer, .seats").getBoundingClientRect();
    return box.width > 0 && (box.left < room.left - 1 || box.right > room.right + 1);
  };
  const isCrowded = felt.classList.contains("crowded");
  const above = boxes(`.dealer .hand, .felt-corner > *, .felt-notes > *${isCrowded ? ", .far" : ""}`);
  const onRail = boxes(`.seats > ${isCrowded ? ":not(.far)" : "*"}`).filter(({ width }) => width);
  const isOneRow = onRail.every((seat) => onRail.every((other) => seat === other || !overlapAcross(seat, other)));
  const { offsetTop, offsetHeight } = felt.querySelector(".seats");
  return (
    !isOneRow ||
    offsetTop + offsetHeight > felt.clientHeight - 2 ||
    all(".hand, .bets, .pad", felt).some(sticksOut) ||
    onRail.some((seat) => above.some((part) => meet(seat, part)))
  );
}

const overlapAcross = (a, b) => a.left < b.right - 1 && b.left < a.right - 1;
const meet = (a, b) => overlapAcross(a, b) && a.top < b.bottom - 1 && b.top < a.bottom - 1;
