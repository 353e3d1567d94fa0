/** The button beside a link: Share where the device has a share sheet, and otherwise Copy. */

import { byId } from "./page.js";

// The person closed the sheet, or pressed again while it was open.
const NO_FAULT = ["AbortError", "InvalidStateError"];
const [field, button, note] = ["link", "copy-link", "copied"].map(byId);
const { title } = button.dataset;
const hasSheet = Boolean(title && navigator.share);

/** The field's last word is the link. Any before it are the message. */
function message() {
  const words = field.value.split(" ");
  const url = words.pop();
  return words.length ? { title, text: words.join(" "), url } : { title, url };
}

async function share() {
  try {
    await navigator.share(message());
  } catch (error) {
    if (!NO_FAULT.includes(error.name)) await copy();
  }
}

/** Plain http has no clipboard API, hence the older way too. */
async function copy() {
  field.select();
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    isCopied = document.execCommand("copy");
  }
  note.textContent = isCopied ? "Copied." : "The link is selected. Copy it from there.";
}

if (hasSheet) button.textContent = "Share";
button.addEventListener("click", () => {
  note.textContent = "";
  return hasSheet ? share() : copy();
});
// A page that changes the link says so, since what was copied is then another link.
field.addEventListener("change", () => {
  note.textContent = "";
});
