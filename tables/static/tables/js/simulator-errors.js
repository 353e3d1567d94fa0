/** Marks a field of the simulator's forms as the server would have drawn it. */

import { byId, element } from "./page.js";

/** Put an error under a field, or under its row of a table. With no text, take it away. */
export function showError(field, text = "") {
  const id = `${field.id}_error`;
  const old = byId(id);
  if ((old?.textContent ?? "") === text) return;
  (old?.closest("tr") ?? old)?.remove();
  const described = (field.getAttribute("aria-describedby") ?? "").split(" ").filter((each) => each && each !== id);
  field.setAttribute("aria-describedby", [...described, ...(text ? [id] : [])].join(" "));
  field.setAttribute("aria-invalid", Boolean(text));
  if (!text) return;
  const list = Object.assign(element("ul", "", "errorlist"), { id });
  list.append(element("li", text));
  const row = field.closest("tr");
  if (row) {
    const below = element("tr", "", "row-error");
    Object.assign(below.insertCell(), { colSpan: row.cells.length }).append(list);
    row.after(below);
  } else {
    field.parentNode.append(list);
  }
  field.closest("details")?.setAttribute("open", "");
}
