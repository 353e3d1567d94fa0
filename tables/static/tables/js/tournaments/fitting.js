/** The big screen's lobby, podium and homework's standings, each as large as leaves room for all. */

import { all, byId, element, showText } from "../page.js";

// In the screen's own em. Below the smallest a name can't be read from a seat, so the oldest make way,
// but never the newest 30.
const LARGEST_NAME = 1.5;
const LARGEST_PODIUM = 1.2;
const SMALLEST = 0.5;
const TINIEST = 0.25;
const ALWAYS_SHOWN = 30;
const STEP = 0.04;
const CROWD = 12;
// The most lines of homework's standings that one, two and three columns hold.
const LINES_IN_COLUMNS = [7, 18, 33];
const list = byId("arrivals");
let entrants = 0;

/** Offsets, unlike the scroll height, ignore a newcomer's pop. */
function overflows() {
  const last = all("li:not([hidden])", list).pop();
  const height = last ? last.offsetTop + last.offsetHeight - list.firstElementChild.offsetTop : 0;
  return height > list.clientHeight + 1;
}

function shrink(part, largest, smallest, isTooLarge) {
  let size = largest + STEP;
  do {
    size -= STEP;
    part.style.fontSize = `${size}em`;
  } while (size > smallest && isTooLarge());
}

export function fitPodium() {
  const podium = byId("podium");
  shrink(podium, LARGEST_PODIUM, SMALLEST, () => podium.firstElementChild?.offsetHeight > podium.clientHeight);
}

export function fitBoard() {
  const board = document.querySelector(".show-board .leaders");
  if (!board?.offsetParent) return;
  // On a phone there is one column, and the page scrolls.
  if (getComputedStyle(board).gridAutoFlow === "row") return board.style.removeProperty("font-size");
  const lines = board.children.length;
  const columns = 1 + LINES_IN_COLUMNS.filter((most) => lines > most).length;
  board.style.setProperty("--columns", columns);
  board.style.setProperty("--rows", Math.ceil(lines / columns));
  const room = board.parentElement;
  const isTooLarge = () => board.offsetHeight + board.nextElementSibling.offsetHeight * 1.5 > room.clientHeight;
  shrink(board, LARGEST_NAME / Math.sqrt(columns), TINIEST, isTooLarge);
}

function fitShown() {
  if (list.offsetParent) return fitArrivals();
  fitBoard();
  fitPodium();
}

function fitArrivals() {
  const items = all("li", list);
  const setShown = (count) => {
    for (const [index, item] of items.entries()) item.hidden = index >= count;
    showText(byId("more-arrivals"), entrants > count ? `and ${entrants - count} more` : "");
  };
  setShown(items.length);
  shrink(list, LARGEST_NAME, SMALLEST, overflows);
  for (let count = items.length - 1; count >= ALWAYS_SHOWN && overflows(); count--) setShown(count);
  if (overflows()) shrink(list, SMALLEST, TINIEST, overflows);
}

/** Keep the names that are already up, so that only a newcomer pops in. */
export function drawArrivals(arrivals, count) {
  entrants = count;
  const ids = new Set(arrivals.map(({ id }) => String(id)));
  for (const item of all("li", list)) if (!ids.has(item.dataset.entry)) item.remove();
  for (const { id, name } of [...arrivals].reverse()) {
    const item = list.querySelector(`[data-entry="${id}"]`) ?? element("li", "", `tint-${id % 5}`);
    Object.assign(item, { textContent: name, dir: "auto" }).dataset.entry = id;
    if (!item.isConnected) list.prepend(item);
  }
  byId("crowd-count").textContent = count ? `${count} player${count === 1 ? "" : "s"}` : "Waiting for players";
  byId("show").classList.toggle("crowded", count > CROWD);
  fitArrivals();
}

// The room changes with the window, and with the row of buttons and notices below.
new ResizeObserver(() => requestAnimationFrame(fitShown)).observe(byId("show"));
