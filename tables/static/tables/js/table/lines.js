/** Fields that send a line. */

import { byId } from "../page.js";

/** Empty a field when its line is sent. `send(text, undo)` calls `undo` to give a refused line back. */
export function wireLine(id, send) {
  const field = byId(id);
  field.form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value;
    field.value = "";
    send(text, () => {
      if (field.value) return;
      field.value = text;
      if (document.activeElement === field) field.select();
    });
  });
}
