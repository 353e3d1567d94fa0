/** A finished run's page: reprices it as its fields are typed in, and keeps the address in step. */

import { all, byId, element, givingUpAfter } from "./page.js";
import { showError } from "./simulator-errors.js";

const TYPING_PAUSE = 150;
const RETRY_PAUSE = 3000;
const PATIENCE = 10000;
// The form arrives in here when a run finishes, so its events are heard from outside it.
const report = byId("report");
const main = byId("main");
let edits = 0;
let waiting;

/** Figures that belong to earlier choices are faded, and their links can't be followed. */
function markStale(isStale) {
  main.classList.toggle("stale", isStale);
  for (const part of all("div.priced")) part.setAttribute("aria-busy", isStale);
}

/** A blank row shows what it takes from the row above. */
function showInherited(form) {
  for (const column of ["bet", "boxes"]) {
    let above;
    for (const field of all(`.counts [name^="${column}"]`, form)) {
      field.placeholder = above ?? field.placeholder;
      above = field.value.trim() || field.placeholder;
    }
  }
}

function keepInAddress(address) {
  try {
    history.replaceState(history.state, "", address);
  } catch {
    // Safari refuses more than a hundred of these in a short while.
    waiting = setTimeout(keepInAddress, RETRY_PAUSE, address);
  }
}

function show(form, answer) {
  const focused = form.contains(document.activeElement) ? document.activeElement : form;
  const { top } = focused.getBoundingClientRect();
  for (const [id, html] of Object.entries(answer.parts)) byId(id).innerHTML = html;
  for (const field of all("input:not([type=hidden])", form)) showError(field, answer.errors[field.name]);
  for (const cell of all("[data-placed]")) cell.textContent = answer.placed[cell.dataset.placed] ?? cell.textContent;
  byId("unread-ramp")?.remove();
  byId("link").value = answer.link;
  byId("link").dispatchEvent(new Event("change"));
  keepInAddress(answer.address);
  markStale(Object.keys(answer.errors).length > 0);
  main.classList.remove("repricing");
  // What is above the field may have changed its height.
  if (focused.matches("input")) scrollBy(0, focused.getBoundingClientRect().top - top);
}

async function reprice(form) {
  const asked = edits;
  const typed = new URLSearchParams(new FormData(form));
  typed.delete("once");
  try {
    const response = await fetch(`${form.dataset.address}?${typed}`, { signal: givingUpAfter(PATIENCE) });
    if (response.status === 404) return location.reload();
    const answer = await response.json();
    if (asked === edits) show(form, answer);
  } catch {
    if (asked !== edits) return;
    byId("brief").replaceChildren(element("p", "The site is not answering, so the figures are out of date.", "loss"));
    keepInAddress(`${form.getAttribute("action")}?${typed}`);
    waiting = setTimeout(reprice, RETRY_PAUSE, form);
  }
}

function edited(form, pause) {
  edits += 1;
  markStale(true);
  main.classList.add("repricing");
  showInherited(form);
  clearTimeout(waiting);
  waiting = setTimeout(reprice, pause, form);
}

report.addEventListener("input", ({ target }) => edited(target.form, TYPING_PAUSE));
report.addEventListener("click", (event) => {
  // Enter in a field presses this button too.
  if (!event.target.matches(".reprice")) return;
  event.preventDefault();
  edited(event.target.form, 0);
});
main.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest(".stale .priced :is(a:not(.undo), #copy-link)")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

main.classList.add("reprices-itself");
// Something may have been typed before this script ran.
const early = all("input", report).find((field) => field.value !== field.defaultValue);
if (early) edited(early.form, 0);
