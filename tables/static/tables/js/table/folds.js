/** The side's folded sections. On a small screen the whole side is a drawer, which opens with them unfolded. */

import { all, byId } from "../page.js";

const side = byId("side");

side.addEventListener(
  "beforetoggle",
  () => {
    for (const fold of all("details[data-in-drawer]", side)) fold.open = true;
  },
  { once: true },
);

/** Bring a part of the side into view. */
export function unfold(part) {
  if (!side.getClientRects().length) side.showPopover();
  part.closest("details")?.setAttribute("open", "");
  part.scrollIntoView({ block: "nearest" });
}
