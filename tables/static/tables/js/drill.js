// The drill without page loads, and with a key for each move. It also works with no script.

const byId = (id) => document.getElementById(id);
let waiting = false;

/** Fetch the next state of the drill and show it. One request runs at a time. */
async function step(url, body) {
  if (waiting) return;
  waiting = true;
  try {
    const method = body ? "POST" : "GET";
    const response = await fetch(url, { method, body, headers: { "X-Drill": "step" } });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const drill = page.getElementById("drill");
    if (drill) show(drill, { keepAnswer: !body });
    else complain(page.getElementById("drill-refusal")?.textContent ?? "That did not work. Reload the page.");
  } catch {
    complain("The site can't be reached. Check your connection, and try again.");
  } finally {
    waiting = false;
  }
}

function show(drill, { keepAnswer }) {
  const focused = byId("drill").contains(document.activeElement) ? document.activeElement : null;
  const said = ["#answer", "#question"].flatMap((part) => [...drill.querySelectorAll(`${part} [data-say]`)]);
  // The lesson of a miss stays in view beside the next hand.
  if (keepAnswer) drill.querySelector("#answer").replaceWith(byId("answer"));
  byId("drill").replaceWith(drill);
  byId("drill-error").hidden = true;
  byId("drill-announcer").textContent = said.map((line) => line.textContent).join(" ");
  const sameButton = focused?.value && drill.querySelector(`button[value="${focused.value}"]:enabled`);
  (byId("next") ?? (sameButton || (focused && byId("question"))))?.focus({ preventScroll: true });
}

function complain(message) {
  byId("drill-error").textContent = message;
  byId("drill-error").hidden = false;
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches(".drill-moves")) return;
  event.preventDefault();
  const body = new FormData(event.target);
  body.set("move", event.submitter.value);
  step(event.target.action, body);
});

document.addEventListener("click", (event) => {
  const next = event.target.closest("#next");
  // The second half of a double click must not skip the answer, or play a hand not yet seen.
  if (next || (event.detail > 1 && event.target.closest(".drill-moves"))) event.preventDefault();
  if (next && event.detail < 2) step(next.href);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const onOtherControl = event.target.closest("a:not(#next), button");
  const buttons = [...byId("drill").querySelectorAll("button:enabled")];
  const control = ["enter", " "].includes(key)
    ? !onOtherControl && byId("next")
    : buttons.find((button) => button.getAttribute("aria-keyshortcuts") === key);
  if (!control) return;
  event.preventDefault();
  if (!event.repeat) control.click();
});
