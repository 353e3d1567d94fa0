/** The simulator's form: shows how the ramp is read, and keeps unedited fields in step with choices. */

import { byId, embedded, givingUpAfter } from "./page.js";
import { readWhileTyping, showReading } from "./reading.js";
import { showError } from "./simulator-errors.js";

const PATIENCE = 10000;
// The fields whose numbers are counts of one system.
const SYSTEM = ["ramp", "indices", "sit_out_below"];
const CHECKED = ["count", "tags", "aces", "boxes", "indices", "sit_out_below"];
const tableLimits = embedded("table-limits");
const withAces = embedded("with-aces");
const reading = byId("ramp-reading");
const notice = byId("system-changed");
const putBack = notice.querySelector("button");
const { form } = byId("id_ramp");
const fields = form.elements;
const { method, count, ramp, minimum, limit, dealt, shown, deviations, written_for: writtenFor } = fields;
const systemTexts = () => Object.fromEntries(SYSTEM.map((name) => [name, fields[name].value]));
// What those fields held for each count that was left, so that a look at another loses nothing.
const left = new Map();
// Those typed in since the count last changed. They are meant for it, though its answer may be late.
const typedSince = new Set();
let replaced;
let usualLimits = tableLimits[shown.value];

function typed() {
  const sent = new URLSearchParams(new FormData(form));
  for (const name of ["csrfmiddlewaretoken", "once", "written_for", "opened_on"]) sent.delete(name);
  return String(sent);
}

/** Text that was selected to be typed over stays so, or the typing would be added to the new text. */
function fillSystem(texts) {
  for (const name of SYSTEM) {
    const field = fields[name];
    const isSelected =
      field === document.activeElement && field.selectionEnd - field.selectionStart === field.value.length;
    field.value = texts[name];
    if (isSelected) field.select();
  }
}

/** Another count has its own ramp and indices. Say so, since they may be out of sight. */
function changeSystem({ written_for: now, own }) {
  replaced = systemTexts();
  left.set(writtenFor.value, replaced);
  writtenFor.value = now;
  const kept = Object.fromEntries([...typedSince].map((name) => [name, replaced[name]]));
  fillSystem({ ...(left.get(now) ?? own), ...kept });
  if (fields.indices.value && deviations.value === "0") deviations.selectedIndex = deviations.length - 1;
  notice.firstElementChild.textContent = `The ramp and indices are now those for ${now}.`;
  notice.hidden = SYSTEM.every((name) => fields[name].value === replaced[name]);
}

/** Show the bets that the ramp stands for. Text that is still being typed is not called wrong. */
async function readRamp(isFinished) {
  if (method.value !== "count") return;
  const asked = typed();
  const answer = await fetch(`${reading.dataset.address}?${asked}`, { signal: givingUpAfter(PATIENCE) })
    .then((response) => response.json())
    .catch(() => null);
  if (asked !== typed()) return readRamp(false);
  if (!answer) return showReading(ramp, reading, "");
  if (answer.written_for && answer.written_for !== writtenFor.value) {
    changeSystem(answer);
    return readRamp(isFinished);
  }
  for (const [name, text] of Object.entries(answer.labels)) fields[name].labels[0].textContent = text;
  for (const name of CHECKED) {
    if (isFinished || !answer.errors[name]) showError(fields[name], answer.errors[name]);
  }
  const error = isFinished ? answer.error : "";
  showReading(ramp, reading, error || answer.reading, Boolean(error));
}

const readNow = readWhileTyping(ramp, readRamp);

function showTags() {
  byId("own-tags").hidden = count.value !== "tags";
}

form.addEventListener("change", ({ target }) => {
  // A side count suits only some tags, so it is as the reader saved it with them.
  if (target === count) fields.aces.checked = withAces.includes(count.value);
  if (target === count || target === fields.tags) typedSince.clear();
  if (method.value !== "count" || SYSTEM.includes(target.name)) notice.hidden = true;
  showTags();
  if (!target.closest("#rules-form")) readNow();
});

form.addEventListener("input", ({ target }) => SYSTEM.includes(target.name) && typedSince.add(target.name));

// A browser refills few of these fields after Back, so the page's own address keeps them.
form.addEventListener("submit", () => history.replaceState(null, "", `?${typed()}`));

putBack.addEventListener("click", () => {
  fillSystem(replaced);
  notice.hidden = true;
  ramp.focus();
  readNow();
});

form.addEventListener("rules-changed", ({ detail: named }) => {
  typedSince.clear();
  const isUnedited = minimum.value === usualLimits.minimum && limit.value === usualLimits.limit;
  usualLimits = tableLimits[shown.value];
  if (isUnedited) [minimum.value, limit.value] = [usualLimits.minimum, usualLimits.limit];
  minimum.value = named.min_bet ?? minimum.value;
  limit.value = named.max_bet ?? limit.value;
  if (named.penetration || named.shuffle_point) dealt.value = "";
  readNow();
});

showTags();
document.querySelector('.order [aria-invalid="true"]')?.focus();
