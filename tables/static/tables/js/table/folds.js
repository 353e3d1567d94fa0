/** The side's folded sections. On a small screen the whole side is a drawer, which opens with them unfolded. */

import { all, byId } from "../page.js";

const side = byId("side");
const more = byId("more");
let isUnfolded = false;

function unfoldDrawer() {
  if (isUnfolded || !more.open) return;
  isUnfolded = true;
  for (const fold of all("details[data-in-drawer]", side)) fold.open = true;
}

more.addEventListener("toggle", unfoldDrawer);
unfoldDrawer();

/** Bring a part of the side into view. */
export function unfold(part) {
  if (!side.getClientRects().length) more.open = true;
  unfoldDrawer();
  part.closest("details")?.setAttribute("open", "");
  part.scrollIntoView({ block: "nearest" });
}
