/** A run's page: asks for the latest estimate until the run is over. */

import { byId, element, givingUpAfter, showText } from "./page.js";

const PAUSE = 1000;
const PATIENCE = 10000;
const bar = byId("progress");
const shown = {};

function show(news) {
  showText(byId("status"), news.status);
  for (const [id, html] of Object.entries({ ...news.parts, report: news.findings })) {
    if (html !== shown[id]) byId(id).innerHTML = html;
    shown[id] = html;
  }
  if (news.dealt) bar.value = news.dealt;
  if (news.finished) {
    // Only the last estimate is read out.
    byId("status").append(element("span", ` ${news.verdict}`, "visually-hidden"));
    bar.remove();
    byId("cancel")?.remove();
  }
}

async function follow() {
  try {
    const response = await fetch(bar.dataset.address + location.search, { signal: givingUpAfter(PATIENCE) });
    if (response.status === 404) return location.reload();
    const news = await response.json();
    show(news);
    if (news.finished) return;
  } catch {
    showText(byId("status"), "The site is not answering. The run will go on when it is back.");
  }
  setTimeout(follow, document.hidden ? 5 * PAUSE : PAUSE);
}

setTimeout(follow, PAUSE);
