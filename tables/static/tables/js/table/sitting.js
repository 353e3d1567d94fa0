/** The panel of this sitting's figures, and the recap on leaving. */

import { byId, element } from "../page.js";

const NOTHING_YET = { rounds: 0, net: 0, net_text: "–", trail: [], accuracy: null, cost: 0, cost_text: "–" };

/** Fill one copy of table/sitting.html. */
function fill(root, { rounds, net, net_text, trail, accuracy, cost_text }) {
  const part = (name) => root.querySelector(`[data-figure="${name}"]`);
  const trend = net > 0 ? "gain" : net < 0 ? "loss" : "";
  part("rounds").textContent = rounds;
  part("net").textContent = net_text.replace("-", "−");
  part("net").className = trend;
  // Rounded down, so that only faultless play reads 100%.
  part("accuracy").textContent = accuracy === null ? "–" : `${Math.floor(accuracy * 100 + 1e-9)}%`;
  part("cost").textContent = cost_text;

  const results = trail.length > 1 ? trail : [0, trail[0] ?? 0];
  const [low, high] = [Math.min(0, ...results), Math.max(0, ...results)];
  const y = (result) => (high === low ? 50 : (100 * (high - result)) / (high - low));
  const points = results.map((result, index) => `${(100 * index) / (results.length - 1)},${y(result)}`);
  root.querySelector("polyline").setAttribute("points", points.join(" "));
  root.querySelector("polyline").setAttribute("class", trend);
  root.querySelector(".baseline").setAttribute("d", `M0 ${y(0)}H100`);
}

function drawHand({ text, url }) {
  const item = element("li", url ? "" : text);
  if (url) item.append(Object.assign(element("a", text), { href: url }));
  return item;
}

export function wireSitting(play) {
  const panel = byId("recap");
  let recap = null;
  let isClosed = false;

  function showRecap() {
    const wasHidden = panel.hidden;
    panel.hidden = !recap || isClosed || play.frame.you.seat !== null;
    if (panel.hidden) return;
    fill(panel, recap);
    byId("parting").textContent = byId("farewell").textContent;
    byId("worst").replaceChildren(...recap.worst.map(drawHand));
    byId("worst-part").hidden = !recap.worst.length;
    byId("faultless").hidden = recap.mistakes > 0 || !recap.decisions;
    byId("drill-them").hidden = !recap.drill_url;
    byId("drill-them").href = recap.drill_url ?? "";
    if (wasHidden) panel.focus({ preventScroll: true });
  }

  byId("close-recap").addEventListener("click", () => {
    isClosed = true;
    showRecap();
    byId("dock").focus();
  });
  let wasSeated = false;
  play.on("shown", ({ you, round }) => {
    if (you.seat !== null && !wasSeated) [recap, isClosed] = [null, false];
    wasSeated = you.seat !== null;
    if ("recorded" in byId("review").dataset && you.result) {
      byId("review").hidden = false;
      byId("review").href = `/rounds/${round}/`;
    }
    showRecap();
  });
  const show = (sitting) => fill(byId("sitting"), sitting?.rounds ? sitting : NOTHING_YET);
  show(null);
  return {
    show,
    showRecap(next) {
      recap = next;
      showRecap();
    },
  };
}
