// SHA-256, for seeds made from text, because a browser's own is asynchronous.
// The one-letter names are the standard's. Use your language's own SHA-256 if it has one.

const BLOCK_BYTES = 64;
const ROUNDS = 64;

/**
 * The digest, as eight 32-bit words.
 * @param {number[]} bytes
 */
export function sha256(bytes) {
  const primes = firstPrimes(ROUNDS);
  const roundConstants = primes.map((prime) => fractionBits(Math.cbrt(prime)));
  let digest = primes.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));

  const message = padToBlocks(bytes);
  for (let start = 0; start < message.byteLength; start += BLOCK_BYTES) {
    const schedule = expandBlock(message, start);
    let state = digest;
    for (let round = 0; round < ROUNDS; round++) {
      state = mixRound(state, roundConstants[round] + schedule[round]);
    }
    digest = digest.map((word, index) => toWord(word + state[index]));
  }
  return digest;
}

/**
 * The bytes, then a 1 bit, then zeros, and in the last 8 bytes the length in bits.
 * @param {number[]} bytes
 */
function padToBlocks(bytes) {
  const blocks = Math.ceil((bytes.length + 1 + 8) / BLOCK_BYTES);
  const padded = new Uint8Array(blocks * BLOCK_BYTES);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const message = new DataView(padded.buffer);
  message.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));
  return message;
}

/**
 * One word for each round, from the 16 words of a block.
 * @param {DataView} message
 * @param {number} start
 */
function expandBlock(message, start) {
  const words = new Uint32Array(ROUNDS);
  for (let index = 0; index < 16; index++) words[index] = message.getUint32(start + 4 * index);
  for (let index = 16; index < ROUNDS; index++) {
    const x = words[index - 15];
    const y = words[index - 2];
    const sigma0 = rotateRight(x, 7) ^ rotateRight(x, 18) ^ (x >>> 3);
    const sigma1 = rotateRight(y, 17) ^ rotateRight(y, 19) ^ (y >>> 10);
    words[index] = words[index - 16] + sigma0 + words[index - 7] + sigma1;
  }
  return words;
}

/**
 * @param {number[]} state
 * @param {number} input
 */
function mixRound([a, b, c, d, e, f, g, h], input) {
  const sum0 = rotateRight(a, 2) ^ rotateRight(a, 13) ^ rotateRight(a, 22);
  const sum1 = rotateRight(e, 6) ^ rotateRight(e, 11) ^ rotateRight(e, 25);
  const choice = (e & f) ^ (~e & g);
  const majority = (a & b) ^ (a & c) ^ (b & c);
  const t1 = h + sum1 + choice + input;
  const t2 = sum0 + majority;
  return [toWord(t1 + t2), a, b, c, toWord(d + t1), e, f, g];
}

/** @param {number} count */
function firstPrimes(count) {
  /** @type {number[]} */
  const primes = [];
  for (let candidate = 2; primes.length < count; candidate++) {
    if (primes.every((prime) => candidate % prime !== 0)) primes.push(candidate);
  }
  return primes;
}

/**
 * The first 32 bits after the point.
 * @param {number} number
 */
function fractionBits(number) {
  return toWord((number % 1) * 2 ** 32);
}

/**
 * @param {number} word
 * @param {number} bits
 */
function rotateRight(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}

/**
 * The number modulo 2^32.
 * @param {number} number
 */
function toWord(number) {
  return number >>> 0;
}
