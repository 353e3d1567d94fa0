/** For a page that answers a form: once it is left, Back asks for its address afresh and resends nothing. */

addEventListener("submit", () => history.replaceState(null, "", location.href));
