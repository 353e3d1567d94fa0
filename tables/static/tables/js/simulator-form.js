/** The simulator's form: shows how the ramp is read, and keeps unedited fields in step with choices. */

import { byId, embedded } from "./page.js";
import { readWhileTyping, showReading } from "./reading.js";

const BETTING = ["method", "unit", "count", "ramp", "sit_out_below", "minimum", "limit"];
const starters = embedded("starter-ramps");
const tableLimits = embedded("table-limits");
const reading = byId("ramp-reading");
const { form } = byId("id_ramp");
const { ramp, minimum, limit, dealt, shown } = form.elements;
const betting = () => String(new URLSearchParams(BETTING.map((name) => [name, form.elements[name].value])));
let usualLimits = tableLimits[shown.value];

/** Show the bets that the ramp stands for. Text that is still being typed is not called wrong. */
async function readRamp(isFinished) {
  const asked = betting();
  const answer = await fetch(`${reading.dataset.address}?${asked}`)
    .then((response) => response.json())
    .catch(() => ({ reading: "", error: "" }));
  if (asked !== betting()) return;
  const error = isFinished ? answer.error : "";
  showReading(ramp, reading, error || answer.reading, Boolean(error));
}

const readNow = readWhileTyping(ramp, readRamp);

form.addEventListener("change", ({ target }) => {
  if (target.name === "count" && Object.values(starters).includes(ramp.value)) ramp.value = starters[target.value];
  if (BETTING.includes(target.name)) readNow();
});

form.addEventListener("rules-changed", ({ detail: typed }) => {
  const isUnedited = minimum.value === usualLimits.minimum && limit.value === usualLimits.limit;
  usualLimits = tableLimits[shown.value];
  if (isUnedited) [minimum.value, limit.value] = [usualLimits.minimum, usualLimits.limit];
  minimum.value = typed.min_bet ?? minimum.value;
  limit.value = typed.max_bet ?? limit.value;
  if (typed.penetration || typed.shuffle_point) dealt.value = "";
  readNow();
});

document.querySelector('.order [aria-invalid="true"]')?.focus();
