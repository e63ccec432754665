/**
 * The digest, as eight 32-bit words.
 * @param {number[]} bytes
 */
export function sha256(bytes: number[]): number[];
