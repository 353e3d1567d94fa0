/** The panel of this sitting's figures, and the recap on leaving. */

import { all, byId, element } from "../page.js";

const NOTHING_YET = { rounds: 0, net: 0, net_text: "–", trail: [], accuracy: null, cost: 0, cost_text: "–" };

const trendOf = (net) => (net > 0 ? "gain" : net < 0 ? "loss" : "");

/** Fill one copy of coach/sitting.html. */
function fill(root, figures) {
  const { rounds, net, net_text, trail, accuracy, cost_text } = figures;
  const part = (name) => root.querySelector(`[data-figure="${name}"]`);
  const trend = trendOf(net);
  part("rounds").textContent = rounds;
  part("net").textContent = net_text.replace("-", "−");
  part("net").className = trend;
  // Rounded down, so that only faultless play reads 100%.
  part("accuracy").textContent = accuracy === null ? "–" : `${Math.floor(accuracy * 100 + 1e-9)}%`;
  part("cost").textContent = cost_text;

  for (const line of all("[data-sides]", root)) line.hidden = !figures.side_staked;
  if (figures.side_staked) {
    part("side_net").textContent = figures.side_net_text.replace("-", "−");
    part("side_net").className = trendOf(figures.side_net);
    // Late in a shoe the cards that are left can favour a side bet.
    part("side_label").textContent = `Side bets ${figures.side_cost < 0 ? "gained" : "cost"}, on average`;
    part("side_cost").textContent = figures.side_cost_text.replace(/[-−]/, "");
  }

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

  function show(sitting) {
    fill(byId("sitting"), sitting?.rounds ? sitting : NOTHING_YET);
    byId("review").hidden = !sitting?.review_url;
    byId("review").href = sitting?.review_url ?? "/";
  }

  function showRecap() {
    // A round that was left in the middle is counted only in the recap.
    if (recap && play.frame.you.seat === null) show(recap);
    const wasHidden = panel.hidden;
    panel.hidden = !recap || isClosed || play.frame.you.seat !== null;
    // A watcher has no sitting, and an open recap has the figures of the one that ended.
    byId("sitting").hidden = play.frame.you.seat === null && !(recap && isClosed);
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
  play.on("shown", ({ you }) => {
    if (you.seat !== null && !wasSeated) [recap, isClosed] = [null, false];
    wasSeated = you.seat !== null;
    showRecap();
  });
  show(null);
  return {
    show(sitting) {
      // One that was held back while the last cards landed is older than the recap.
      if (!recap || play.frame.you.seat !== null) show(sitting);
    },
    showRecap(next) {
      recap = next;
      showRecap();
    },
  };
}
