/** Has the site remember the rules that a reader picks on a study page. Opening a link picks none. */

import { givingUpAfter } from "./page.js";

const PATIENCE_MS = 3000;

/** Send the rules in a query to be remembered, then open the page under them whatever the answer. */
async function choose(event, query) {
  event.preventDefault();
  const { remember, token } = event.target.closest(".study-rules").dataset;
  await fetch(remember, {
    method: "POST",
    headers: { "X-CSRFToken": token },
    body: query,
    redirect: "manual",
    signal: givingUpAfter(PATIENCE_MS),
  }).catch(() => {});
  location.assign(`${location.pathname}?${query}`);
}

addEventListener("click", (event) => {
  const tab = event.target.closest(".study-rules .tabs a");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (tab && !opensElsewhere) choose(event, new URLSearchParams(tab.search));
});

addEventListener("submit", (event) => {
  if (event.target.closest(".study-rules")) choose(event, new URLSearchParams(new FormData(event.target)));
});
