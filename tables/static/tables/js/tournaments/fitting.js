/** The big screen's lobby and podium, with each name whole, and as large as leaves room for all. */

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
new ResizeObserver(() => requestAnimationFrame(list.offsetParent ? fitArrivals : fitPodium)).observe(byId("show"));
