/** Counts the ticked rows of a list of pupils, and ticks them all at once. */

const ticks = [...document.querySelectorAll("[data-tick]")];
const all = document.querySelector("[data-tick-all]");
const counter = document.querySelector("[data-ticked]");

function count() {
  const ticked = ticks.filter((tick) => tick.checked).length;
  if (counter) counter.textContent = `${ticked} ticked`;
  if (!all) return;
  all.checked = ticked === ticks.length;
  all.indeterminate = ticked > 0 && !all.checked;
}

all?.addEventListener("change", () => {
  for (const tick of ticks) tick.checked = all.checked;
});
addEventListener("change", count);
addEventListener("pageshow", count);
count();
