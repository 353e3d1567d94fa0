/** The form of a new assignment: it shows only what the chosen kind needs, and works the chart of squares. */

import { all, byId, showText } from "../page.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const CONTROL = "input, button";
const form = byId("new-work");

/** What the ticked squares and the number of hands come to. */
function pickedInWords() {
  const squares = all("[name=squares]:checked", form).length;
  const hands = Number(form.elements.hands.value);
  if (!squares) return "No square is chosen yet.";
  if (squares === 1) return "1 square, for every hand.";
  if (!(hands >= 1)) return `${squares} squares.`;
  if (squares > hands) return `${squares} squares. The shuffle picks ${hands} of them, one for each hand.`;
  const [least, most] = [Math.floor(hands / squares), Math.ceil(hands / squares)];
  const times = least === most ? `${most}` : `${least} or ${most}`;
  return `${squares} squares. Each comes up ${most === 1 ? "once" : `${times} times`}.`;
}

function showChoices() {
  for (const name of ["kind", "topic"]) {
    for (const part of all(`[data-${name}s]`, form)) {
      part.hidden = !part.dataset[`${name}s`].split(" ").includes(form.elements[name].value);
    }
  }
  showText(byId("picked"), pickedInWords());
  showText(byId("setting"), "");
}

/** Name the rules on their fold, which may be closed again. */
function nameRules({ target }) {
  const preset = form.querySelector(".preset input:checked + b").textContent;
  showText(byId("rules-name"), target.name === "rules" ? preset : "as adjusted");
}

/** Tick all the squares under a heading, or untick them if all are ticked. */
function toggleLine(table, heading) {
  const cells =
    heading.scope === "row"
      ? [...heading.parentElement.cells]
      : all("tr", table).map((row) => row.cells[heading.cellIndex]);
  const boxes = cells.flatMap((cell) => all("input", cell));
  const isFull = boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = !isFull;
  showChoices();
}

/** Make a table one stop for the Tab key, inside which the arrows move. */
function wireTable(table) {
  const makeStop = (stop) => {
    for (const control of all(CONTROL, table)) control.tabIndex = control === stop ? 0 : -1;
  };
  makeStop(table.querySelector("input"));
  table.addEventListener("focusin", ({ target }) => makeStop(target));
  table.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const [down, across] = STEPS[event.key];
    const cell = event.target.closest("td, th");
    table.rows[cell.parentElement.rowIndex + down]?.cells[cell.cellIndex + across]?.querySelector(CONTROL)?.focus();
  });
  table.addEventListener("click", ({ target }) => target.matches("button") && toggleLine(table, target.parentElement));
}

if (form) {
  for (const table of all("#picker table")) wireTable(table);
  form.addEventListener("input", showChoices);
  byId("rules-form").addEventListener("change", nameRules);
  form.addEventListener("submit", () => {
    const isSearch = form.elements.kind.value === "homework" && form.elements.topic.value !== "any";
    showText(byId("setting"), isSearch ? "Shuffling until the squares come up …" : "");
  });
  // A browser puts back the choices of a form that is reached by Back.
  addEventListener("pageshow", showChoices);
  showChoices();
}
