/** The rules form: fills in the chosen rule set, and shows what the rules do to the house edge. */

import { all, byId, element, embedded } from "./page.js";
import { readWhileTyping, showReading } from "./reading.js";

const root = byId("rules-form");
const ruleSets = embedded("rule-sets");
const fields = all(".rule-groups [name]", root);
const control = (name) => root.querySelector(`[name="${name}"]`);
const chosenKey = () => (root.querySelector('[name="rules"]:checked') ?? control("rules")).value;
const current = () => ({ rules: chosenKey(), ...Object.fromEntries(fields.map(({ name, value }) => [name, value])) });
const UNREACHABLE = { error: "The house edge can't be fetched just now." };
const shorthand = control("shorthand");
let asking = false;

function ask(address, query) {
  return fetch(`${address}?${new URLSearchParams(query)}`)
    .then((response) => response.json())
    .catch(() => UNREACHABLE);
}

/** Put a rule set, and any changes to it, in the fields. */
function fill(values) {
  for (const choice of all('[name="rules"]', root)) {
    if (choice.type === "radio") choice.checked = choice.value === values.rules;
    else choice.value = values.rules;
  }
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

function changed(typed = {}) {
  hideIdleRules();
  // Browsers restore only some fields after Back, so the page keeps all of them itself.
  history.replaceState({ ...history.state, rules: current() }, "");
  root.dispatchEvent(new CustomEvent("rules-changed", { bubbles: true, detail: typed }));
  showEdge();
}

const say = (text, isError) => showReading(shorthand, byId("rules-reading"), text, isError);

/** Fill the fields from the shorthand. Text that is still being typed is not called wrong. */
async function readShorthand(isFinished) {
  const text = shorthand.value;
  if (!text.trim()) return say("");
  const answer = await ask(root.dataset.shorthand, { ...current(), shown: chosenKey(), shorthand: text });
  if (text !== shorthand.value) return;
  if (answer.error) return say(isFinished ? answer.error : "", isFinished);
  say(answer.reading);
  fill(answer.values);
  changed(Object.fromEntries(answer.named.map((name) => [name, answer.values[name]])));
}

const readNow = readWhileTyping(shorthand, readShorthand);

// Enter shows how the rules were read, where it would otherwise open a table or start a run.
shorthand.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || root.closest(".study-rules")) return;
  event.preventDefault();
  readNow();
});

root.addEventListener("change", ({ target }) => {
  if (target === shorthand) return readNow();
  // The server would take the shorthand over the fields.
  shorthand.value = "";
  say("");
  if (target.name === "rules") fill({ rules: target.value });
  changed();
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
