/** Keeps the list of public tables live. It takes no room while there are none. */

import { Connection } from "./connection.js";
import { byId } from "./page.js";

new Connection("/ws/lobby/", {
  onMessage({ type, html }) {
    if (type !== "lobby") return;
    const list = byId("public-tables");
    const focused = list.contains(document.activeElement) && document.activeElement.id;
    list.innerHTML = html;
    list.closest("section").hidden = !list.children.length;
    if (focused) byId(focused)?.focus({ preventScroll: true });
  },
});
