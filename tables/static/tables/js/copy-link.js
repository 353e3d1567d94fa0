/** The Copy button beside a link. Plain http has no clipboard API, hence the older way too. */

import { byId } from "./page.js";

byId("copy-link").addEventListener("click", async () => {
  const link = byId("link");
  link.select();
  const copied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  const done = copied || document.execCommand("copy");
  byId("copied").textContent = done ? "Copied." : "The link is selected. Copy it with your keyboard.";
});
