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

const INITIAL_STATE = Int32Array.from(primes(8), (prime) => rootBits(prime, 2n));
const ROUND_CONSTANTS = Int32Array.from(primes(64), (prime) => rootBits(prime, 3n));
// Homework on a rare square takes millions of digests to verify, so they all work in these two.
const words = new Int32Array(64);
const state = new Int32Array(8);

/** A 32-bit word rotated to the right. */
function rotate(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}

/** Take the block in the first 16 words into the state. */
function compress() {
  for (let t = 16; t < 64; t += 1) {
    const far = words[t - 15];
    const near = words[t - 2];
    const sigma0 = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
    const sigma1 = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
    words[t] = words[t - 16] + sigma0 + words[t - 7] + sigma1;
  }
  let { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f, 6: g, 7: h } = state;
  for (let t = 0; t < 64; t += 1) {
    const sum0 = rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22);
    const sum1 = rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25);
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const mixed = (h + sum1 + choice + ROUND_CONSTANTS[t] + words[t]) | 0;
    h = g;
    g = f;
    f = e;
    e = (d + mixed) | 0;
    d = c;
    c = b;
    b = a;
    a = (mixed + sum0 + majority) | 0;
  }
  const added = [a, b, c, d, e, f, g, h];
  for (let index = 0; index < 8; index += 1) state[index] += added[index];
}

/** The digest of some bytes. They are padded with a 1 bit, zeros and their length in bits, to whole blocks. */
function digestOf(length, byteAt) {
  const blocks = Math.ceil((length + 9) / BLOCK_BYTES);
  state.set(INITIAL_STATE);
  for (let block = 0; block < blocks; block += 1) {
    words.fill(0, 0, 16);
    const start = block * BLOCK_BYTES;
    for (let at = start; at <= length && at < start + BLOCK_BYTES; at += 1) {
      words[(at - start) >> 2] |= (at < length ? byteAt(at) : 0x80) << (24 - 8 * (at & 3));
    }
    if (block === blocks - 1) {
      words[14] = length / 2 ** 29;
      words[15] = length * 8;
    }
    compress();
  }
  const digest = new Uint8Array(32);
  for (let at = 0; at < 32; at += 1) digest[at] = state[at >> 2] >>> (24 - 8 * (at & 3));
  return digest;
}

/** The 32-byte digest of a Uint8Array. */
export function sha256(message) {
  return digestOf(message.length, (at) => message[at]);
}

/** The 32-byte HMAC-SHA256 of a message under a key, both Uint8Arrays. */
export function hmacSha256(key, message) {
  const block = new Uint8Array(BLOCK_BYTES);
  block.set(key.length > BLOCK_BYTES ? sha256(key) : key);
  const keyed = (pad, bytes) =>
    digestOf(BLOCK_BYTES + bytes.length, (at) => (at < BLOCK_BYTES ? block[at] ^ pad : bytes[at - BLOCK_BYTES]));
  return keyed(0x5c, keyed(0x36, message));
}
