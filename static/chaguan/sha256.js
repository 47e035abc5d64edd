// SHA-256 (FIPS 180-4) and its HMAC (RFC 2104). Browsers withhold their own from pages on plain HTTP.

const BLOCK_BYTES = 64;

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}
/** The first 32 bits after the point. @param {number} root */
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const FIRST_STATE = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {Uint8Array} message */
export function digest(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  const input = new DataView(padded.buffer);
  padded.set(message);
  padded[message.length] = 0x80;
  input.setUint32(padded.length - 4, message.length * 8);

  let state = FIRST_STATE;
  for (let start = 0; start < padded.length; start += BLOCK_BYTES) {
    const block = Array.from({ length: 16 }, (_, at) => input.getInt32(start + 4 * at));
    state = compress(state, block);
  }
  const output = new DataView(new ArrayBuffer(32));
  for (const [at, word] of state.entries()) output.setInt32(4 * at, word);
  return new Uint8Array(output.buffer);
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 */
export function hmac(key, message) {
  const block = new Uint8Array(BLOCK_BYTES);
  block.set(key.length > BLOCK_BYTES ? digest(key) : key);
  const inner = digest(Uint8Array.of(...block.map((byte) => byte ^ 0x36), ...message));
  return digest(Uint8Array.of(...block.map((byte) => byte ^ 0x5c), ...inner));
}

/**
 * @param {number[]} state
 * @param {number[]} block sixteen words
 */
function compress(state, block) {
  const words = [...block];
  for (let at = 16; at < 64; at++) {
    const [far, near] = [words[at - 15], words[at - 2]];
    const mixedFar = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
    const mixedNear = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
    words.push((words[at - 16] + mixedFar + words[at - 7] + mixedNear) | 0);
  }
  let next = state;
  for (const [round, word] of words.entries()) {
    const [a, b, c, d, e, f, g, h] = next;
    const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
    const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    const carried = h + choice + ROUND_CONSTANTS[round] + word;
    next = [(carried + majority) | 0, a, b, c, (d + carried) | 0, e, f, g];
  }
  return state.map((word, at) => (word + next[at]) | 0);
}
