/**
 * What opens over the felt: the site's menu, the drawer and Why?. Each has a `<details data-overlay>` as its
 * switch, which works before any script runs. Safari before 17 has nothing else that opens without blocking play.
 */

import { all, byId } from "./page.js";

const switches = all("details[data-overlay]");
const buttonOf = (details) => details.firstElementChild;
const panelOf = (details) => byId(buttonOf(details).getAttribute("aria-controls"));
const opened = () => switches.filter((details) => details.open);

for (const details of switches) {
  const showState = () => buttonOf(details).setAttribute("aria-expanded", details.open);
  showState();
  details.addEventListener("toggle", () => {
    showState();
    if (!details.open) return;
    for (const other of opened()) other.open = other === details;
    // The drawer is far from its button in the order of the Tab key.
    if (document.activeElement === buttonOf(details)) panelOf(details).focus({ preventScroll: true });
  });
}

document.addEventListener("pointerdown", ({ target }) => {
  if (target.closest("dialog")) return;
  for (const details of opened()) details.open = details.contains(target) || panelOf(details).contains(target);
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape" || target.closest("dialog")) return;
  for (const details of opened()) {
    details.open = false;
    if (panelOf(details).contains(target)) buttonOf(details).focus();
  }
});
