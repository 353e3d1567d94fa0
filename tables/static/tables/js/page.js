/** Small helpers that the pages share. */

const READ_PAGE_MS = 20_000;

export const byId = (id) => document.getElementById(id);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

/** The data in a `json_script` element. */
export const embedded = (id) => JSON.parse(byId(id).textContent);

/** Set an element's text, and hide it when there is none. */
export function showText(element, text) {
  if (element.textContent !== text) element.textContent = text;
  element.hidden = !text;
}

/** A new element with some text. */
export function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** Read this browser's storage, which may be switched off. */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Write this browser's storage. Play goes on without it. */
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Verify will then have less to check, and says so.
  }
}

/** A signal that calls a request off after a time. Safari before 16 has none ready-made. */
export function givingUpAfter(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

/** The page at an address, without going to it, or null if it can't be had. */
export async function readPage(address) {
  try {
    const response = await fetch(address, { signal: givingUpAfter(READ_PAGE_MS) });
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  }
}
