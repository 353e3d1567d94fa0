/** Sends the key of a slip's QR code to the server, and takes it out of the address. */

function sendKey() {
  const key = location.hash.slice(1);
  if (!/^[\w-]{10,}$/.test(key)) return;
  // Otherwise Back would lead the next person at this device to the key.
  history.replaceState(null, "", location.pathname);
  const form = document.getElementById("scan");
  form.elements.key.value = key;
  form.submit();
  form.elements.key.value = "";
}

addEventListener("hashchange", sendKey);
sendKey();
