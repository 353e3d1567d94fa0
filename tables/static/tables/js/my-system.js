/** Shows the field for ten tags only while the menu asks for them. */

const menu = document.getElementById("id_system");

function showTags() {
  document.getElementById("own-tags").hidden = menu.value !== "tags";
}

if (menu) {
  menu.addEventListener("change", showTags);
  addEventListener("pageshow", showTags);
  showTags();
}
