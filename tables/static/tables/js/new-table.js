/** The New table form: fills in the chosen rule set, and shows the house edge of the rules. */

import { byId, embedded } from "./page.js";

const form = byId("new-table");
const presets = embedded("presets");
const edge = byId("edge");
let latest = 0;

async function showEdge() {
  const key = form.elements.rules.value;
  const values = Object.keys(presets[key]).map((name) => [name, form.elements[name].value.trim()]);
  const isCustom = values.some(([name, value]) => value !== presets[key][name]);
  byId("plays-for").textContent = isCustom ? "Custom rules, for chips." : `${form.elements.rules.selectedOptions[0].text} rules.`;
  edge.textContent = "Working out the house edge …";
  const asked = ++latest;
  const answer = await fetch(`${form.dataset.edge}?${new URLSearchParams([["rules", key], ...values])}`)
    .then((response) => response.json())
    .catch(() => ({ error: "The house edge can't be fetched just now." }));
  if (asked !== latest) return;
  edge.textContent = answer.error ?? `House edge ${answer.edge}. ${answer.text}`;
  edge.className = answer.error ? "loss" : "";
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "rules") {
    for (const [name, value] of Object.entries(presets[target.value])) form.elements[name].value = value;
  }
  showEdge();
});
showEdge();
