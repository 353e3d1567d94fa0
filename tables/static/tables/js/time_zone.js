// Offers this device's time zone: filled in at sign-up, and one click away in the settings.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const field = document.getElementById("id_time_zone");

function reveal(id) {
  const offer = document.getElementById(id);
  offer.querySelector("[data-zone]").textContent = zone.replaceAll("_", " ");
  offer.hidden = false;
  return offer;
}

if (zone && field.type === "hidden") {
  field.value = zone;
  reveal("zone-note");
} else if (zone && field.value !== zone && [...field.options].some((o) => o.value === zone)) {
  const button = reveal("use-zone");
  button.addEventListener("click", () => {
    field.value = zone;
    field.focus();
    button.hidden = true;
  });
}
