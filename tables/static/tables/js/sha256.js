// SHA-256 (FIPS 180-4) and its HMAC (RFC 2104). Browsers withhold crypto.subtle over plain http.

const BLOCK_BYTES = 64;

/** The first `count` primes. */
function primes(count) {
  const found = [];
  for (let number = 2; found.length < count; number += 1) {
    if (found.every((prime) => number % prime !== 0)) found.push(number);
  }
  return found;
}

/** The first 32 bits after the point of a root, in whole numbers so that every browser agrees. */
function rootBits(prime, degree) {
  const scaled = BigInt(prime) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 40n; bit > 0n; bit >>= 1n) {
    if ((root | bit) ** degree <= scaled) root |= bit;
  }
  return Number(root & 0xffffffffn);
}

const INITIAL_STATE = primes(8).map((prime) => rootBits(prime, 2n));
const ROUND_CONSTANTS = primes(64).map((prime) => rootBits(prime, 3n));

/** A 32-bit word rotated to the right. */
function rotate(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}

/** The message, a 1 bit, zeros and the length in bits, filling whole blocks. */
function pad(message) {
  const bytes = new Uint8Array(Math.ceil((message.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  bytes.set(message);
  bytes[message.length] = 0x80;
  const view = new DataView(bytes.buffer);
  view.setUint32(bytes.length - 8, Math.floor(message.length / 2 ** 29));
  view.setUint32(bytes.length - 4, message.length * 8);
  return view;
}

/** The 64 words that the block at `offset` expands to. */
function schedule(padded, offset) {
  const words = new Uint32Array(64);
  for (let t = 0; t < 16; t += 1) words[t] = padded.getUint32(offset + 4 * t);
  for (let t = 16; t < 64; t += 1) {
    const far = words[t - 15];
    const near = words[t - 2];
    const sigma0 = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
    const sigma1 = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
    words[t] = words[t - 16] + sigma0 + words[t - 7] + sigma1;
  }
  return words;
}

/** The state after one more block. */
function compress(state, words) {
  let [a, b, c, d, e, f, g, h] = state;
  for (let t = 0; t < 64; t += 1) {
    const sum0 = rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22);
    const sum1 = rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25);
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const mixed = h + sum1 + choice + ROUND_CONSTANTS[t] + words[t];
    [a, b, c, d, e, f, g, h] = [(mixed + sum0 + majority) | 0, a, b, c, (d + mixed) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, index) => (state[index] + word) >>> 0);
}

/** The 32-byte digest of a Uint8Array. */
export function sha256(message) {
  const padded = pad(message);
  let state = INITIAL_STATE;
  for (let offset = 0; offset < padded.byteLength; offset += BLOCK_BYTES) {
    state = compress(state, schedule(padded, offset));
  }
  const digest = new DataView(new ArrayBuffer(32));
  state.forEach((word, index) => digest.setUint32(4 * index, word));
  return new Uint8Array(digest.buffer);
}

/** The 32-byte HMAC-SHA256 of a message under a key, both Uint8Arrays. */
export function hmacSha256(key, message) {
  const block = new Uint8Array(BLOCK_BYTES);
  block.set(key.length > BLOCK_BYTES ? sha256(key) : key);
  const inner = sha256(Uint8Array.from([...block.map((byte) => byte ^ 0x36), ...message]));
  return sha256(Uint8Array.from([...block.map((byte) => byte ^ 0x5c), ...inner]));
}
