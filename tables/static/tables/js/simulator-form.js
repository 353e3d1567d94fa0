/** The simulator's form: a ramp that nobody has edited follows the count that is chosen. */

import { byId, embedded } from "./page.js";

const starters = embedded("starter-ramps");
const ramp = byId("id_ramp");

byId("id_count").addEventListener("change", ({ target }) => {
  if (Object.values(starters).includes(ramp.value)) ramp.value = starters[target.value];
});

document.querySelector('.order [aria-invalid="true"]')?.focus();
