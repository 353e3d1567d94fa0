/** The simulator's form: shows how the ramp is read, and keeps unedited fields in step with choices. */

import { byId, embedded } from "./page.js";

const TYPING_PAUSE = 400;
const BETTING = ["method", "unit", "count", "ramp", "sit_out_below", "minimum", "limit"];
const starters = embedded("starter-ramps");
const tableLimits = embedded("table-limits");
const reading = byId("ramp-reading");
const { form } = byId("id_ramp");
const { ramp, minimum, limit, dealt, shown } = form.elements;
const betting = () => String(new URLSearchParams(BETTING.map((name) => [name, form.elements[name].value])));
let usualLimits = tableLimits[shown.value];
let typing;

/** Show the bets that the ramp stands for. Text that is still being typed is not called wrong. */
async function showReading(isFinished) {
  clearTimeout(typing);
  const asked = betting();
  const answer = await fetch(`${reading.dataset.address}?${asked}`)
    .then((response) => response.json())
    .catch(() => ({ reading: "", error: "" }));
  if (asked !== betting()) return;
  const error = isFinished ? answer.error : "";
  ramp.parentNode.querySelector(".errorlist")?.remove();
  ramp.setAttribute("aria-invalid", Boolean(error));
  reading.textContent = error || answer.reading;
  reading.classList.toggle("loss", Boolean(error));
}

ramp.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(showReading, TYPING_PAUSE, false);
});

form.addEventListener("change", ({ target }) => {
  if (target.name === "count" && Object.values(starters).includes(ramp.value)) ramp.value = starters[target.value];
  if (BETTING.includes(target.name)) showReading(true);
});

form.addEventListener("rules-changed", ({ detail: typed }) => {
  const isUnedited = minimum.value === usualLimits.minimum && limit.value === usualLimits.limit;
  usualLimits = tableLimits[shown.value];
  if (isUnedited) [minimum.value, limit.value] = [usualLimits.minimum, usualLimits.limit];
  minimum.value = typed.min_bet ?? minimum.value;
  limit.value = typed.max_bet ?? limit.value;
  if (typed.penetration || typed.shuffle_point) dealt.value = "";
  showReading(true);
});

document.querySelector('.order [aria-invalid="true"]')?.focus();
