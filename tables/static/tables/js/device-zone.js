/** Tells the server this device's time zone, so that a visitor or a new guest reads times in it. */

const A_YEAR = 365 * 24 * 60 * 60;
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const isSent = () => document.cookie.split("; ").includes(`time_zone=${zone}`);

const wasSent = isSent();
// biome-ignore lint/suspicious/noDocumentCookie: plain http has no Cookie Store API.
document.cookie = `time_zone=${zone}; path=/; max-age=${A_YEAR}; samesite=lax`;
// The very first page was drawn before the server knew.
if (!wasSent && isSent() && zone !== "UTC" && document.querySelector("time")) location.reload();
