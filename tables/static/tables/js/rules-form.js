/** The rules form: fills in the chosen rule set, and shows what the rules do to the house edge. */

import { all, byId, element, embedded } from "./page.js";

const root = byId("rules-form");
const ruleSets = embedded("rule-sets");
const fields = all(".rule-groups [name]", root);
const control = (name) => root.querySelector(`[name="${name}"]`);
const chosenKey = () => (root.querySelector('[name="rules"]:checked') ?? control("rules")).value;
const current = () => ({ rules: chosenKey(), ...Object.fromEntries(fields.map(({ name, value }) => [name, value])) });
const UNREACHABLE = { error: "The house edge can't be fetched just now." };
let asking = false;

function ask(address, query) {
  return fetch(`${address}?${new URLSearchParams(query)}`)
    .then((response) => response.json())
    .catch(() => UNREACHABLE);
}

/** Put a rule set, and any changes to it, in the fields. */
function fill(values) {
  for (const radio of all('[name="rules"]', root)) radio.checked = radio.value === values.rules;
  control("shown").value = values.rules;
  for (const field of fields) field.value = values[field.name] ?? ruleSets[values.rules][field.name];
}

/** Hide a rule that means nothing without another, and undo any change to it. */
function hideIdleRules() {
  for (const field of fields.filter(({ dataset }) => dataset.needs)) {
    const [name, value] = field.dataset.needs.split("=");
    const isIdle = control(name).value !== value;
    field.closest(".field").hidden = isIdle && field.getAttribute("aria-invalid") !== "true";
    if (field.closest(".field").hidden) field.value = ruleSets[chosenKey()][field.name];
  }
}

function show(answer) {
  const money = "bets" in root.dataset ? `, for ${answer.currency}` : "";
  byId("plays-for").textContent = answer.name ? `${answer.name} rules${money}.` : "";
  byId("edge").textContent = answer.error ?? answer.waiting ?? `House edge ${answer.edge}.`;
  byId("edge").className = answer.error ? "loss" : "";
  for (const old of all(".effect", root)) old.remove();
  for (const [name, { text, change }] of Object.entries(answer.effects ?? {})) {
    const trend = ["gain", "muted", "loss"][Math.sign(change) + 1];
    control(name)?.before(element("span", text, `effect ${trend}`));
  }
}

/** Ask about the rules as they stand. One question at a time keeps the solver's queue short. */
async function showEdge() {
  show({ waiting: "Working out the house edge …" });
  if (asking) return;
  asking = true;
  const asked = current();
  const answer = await ask(root.dataset.changes, asked);
  asking = false;
  if (JSON.stringify(asked) === JSON.stringify(current())) show(answer);
  else await showEdge();
}

/** A new site has yet to compute the edges of the presets. */
async function showPresetEdges() {
  for (const figure of all("[data-unknown]", root)) {
    figure.textContent = (await ask(root.dataset.edge, { rules: figure.dataset.unknown })).edge ?? "unknown";
  }
}

root.addEventListener("change", ({ target }) => {
  if (target.name === "rules") fill({ rules: target.value });
  hideIdleRules();
  // Browsers restore only some fields after Back, so the page keeps all of them itself.
  history.replaceState({ ...history.state, rules: current() }, "");
  showEdge();
});

if (history.state?.rules && !root.closest(".study-rules")) {
  fill(history.state.rules);
  const usual = ruleSets[chosenKey()];
  root.querySelector(".rule-details").open = fields.some(({ name, value }) => value !== usual[name]);
}
hideIdleRules();
const fold = root.closest("details:not([open])");
if (fold) fold.addEventListener("toggle", showEdge, { once: true });
else showEdge().then(showPresetEdges);
