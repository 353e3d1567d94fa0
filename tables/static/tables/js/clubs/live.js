/** Keeps a page's `data-live` parts up to date, by reading the page again when a club changes. */

import { Connection } from "../connection.js";
import { all, byId, givingUpAfter } from "../page.js";

const PAUSE_MS = 1500;
// Due times pass with no message, and a message can be lost.
const ANYWAY_MS = 60_000;
const GIVE_UP_MS = 20_000;
// The reader may no longer see this page. Reloading it says why.
const SHUT_OUT = [403, 404];
const FOCUSABLE = "a, button, summary, [tabindex]";

const shown = new Map(all("[data-live]").map((part) => [part.id, contentOf(part)]));
let isBehind = false;
let isReading = false;
let isLeaving = false;
let isPressing = false;

/** A part's markup, without the tokens that differ on every reading. */
function contentOf(part) {
  return part.innerHTML.replace(/name="(once|csrfmiddlewaretoken)" value="[^"]*"/g, "");
}

/** Put new content in a part, and keep the reader's place in it. */
function replace(part, fresh) {
  const scrolled = all("[id]", part).map(({ id, scrollLeft, scrollTop }) => ({ id, scrollLeft, scrollTop }));
  const opened = all("details[id][open]", part).map(({ id }) => id);
  const focused = part.contains(document.activeElement) && document.activeElement.cloneNode(false).outerHTML;
  part.replaceChildren(...fresh.childNodes);
  for (const id of opened) byId(id)?.setAttribute("open", "");
  for (const { id, scrollLeft, scrollTop } of scrolled) byId(id)?.scrollTo(scrollLeft, scrollTop);
  const same = focused && all(FOCUSABLE, part).find((each) => each.cloneNode(false).outerHTML === focused);
  if (same) same.focus({ preventScroll: true });
}

async function read() {
  const response = await fetch(location.href, { headers: { "X-Refresh": "1" }, signal: givingUpAfter(GIVE_UP_MS) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (isLeaving || !(response.ok || SHUT_OUT.includes(response.status))) return;
  if ([...shown.keys()].some((id) => !page.getElementById(id))) return location.replace(location.href.split("#")[0]);
  // A button that is replaced under a finger loses the press.
  if (isPressing) {
    isBehind = true;
    return;
  }
  for (const [id, content] of shown) {
    const fresh = page.getElementById(id);
    shown.set(id, contentOf(fresh));
    if (shown.get(id) !== content) replace(byId(id), fresh);
  }
}

/** Read the page again, no more often than the pause allows, and only while it can be seen. */
async function catchUp() {
  if (isReading) return;
  isReading = true;
  while (isBehind && !document.hidden && !isLeaving) {
    isBehind = false;
    // The socket greets again once the site is back.
    await read().catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  isReading = false;
}

function noteChange() {
  isBehind = true;
  catchUp();
}

new Connection("/ws/clubs/", { onMessage: ({ type }) => type === "clubs" && noteChange() });
setInterval(noteChange, ANYWAY_MS);
document.addEventListener("visibilitychange", catchUp);
addEventListener("submit", () => {
  isLeaving = true;
});
for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    isPressing = type === "pointerdown";
  });
}
