/** An installed site has none of the browser's buttons, so its pages get their own Back and Reload. */

import { element } from "./page.js";

function button(name, action) {
  const made = element("button", name, "small");
  made.addEventListener("click", action);
  return made;
}

if (navigator.standalone || matchMedia("(display-mode: standalone)").matches) {
  const row = element("div", "", "app-buttons");
  if (history.length > 1) row.append(button("Back", () => history.back()));
  row.append(button("Reload", () => location.reload()));
  // A page that is played on has no footer.
  if (document.querySelector(".felt-page")) document.querySelector(".site-menu").append(row);
  else document.querySelector(".colophon").prepend(row);
}
