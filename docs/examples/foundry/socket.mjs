// A request to a GM's browser, and its answer. Foundry's server tells a socket's listener who sent
// each packet, so nobody can ask in another's name.

import { MODULE_ID } from "./storage.mjs";

/** @typedef {{id: string, request?: any, answer?: unknown, error?: string}} Packet */

const CHANNEL = `module.${MODULE_ID}`;
const TIMEOUT_MS = 15_000;
const NO_ANSWER = "The GM's browser did not answer. It may still save the change, so look before you try again.";

/** @type {Map<string, (reply: Packet) => void>} What to do with each awaited reply. */
const awaited = new Map();

/** @param {(user: User, request: any) => Promise<unknown>} serve */
export function listen(serve) {
  game.socket.on(CHANNEL, async (/** @type {Packet} */ packet, /** @type {string} */ senderId) => {
    const { id, request } = packet;
    if (request === undefined) return awaited.get(id)?.(packet);
    const sender = game.users.get(senderId);
    if (!sender || !game.user.isGM) return;
    try {
      send({ id, answer: await serve(sender, request) }, senderId);
    } catch (error) {
      send({ id, error: /** @type {Error} */ (error).message }, senderId);
    }
  });
}

/**
 * @param {string} gmId
 * @param {object} request
 */
export async function ask(gmId, request) {
  const id = foundry.utils.randomID();
  const timer = setTimeout(() => awaited.get(id)?.({ id, error: NO_ANSWER }), TIMEOUT_MS);
  /** @type {Promise<Packet>} */
  const reply = new Promise((resolve) => awaited.set(id, resolve));
  send({ id, request }, gmId);
  const { answer, error } = await reply;
  clearTimeout(timer);
  awaited.delete(id);
  if (error !== undefined) throw new Error(error);
  return answer;
}

/**
 * Makes a request, and does not wait for its answer.
 * @param {string} gmId
 * @param {object} request
 */
export function notify(gmId, request) {
  send({ id: foundry.utils.randomID(), request }, gmId);
}

/**
 * Without recipients, every browser would be sent the packet.
 * @param {Packet} packet
 * @param {string} userId
 */
function send(packet, userId) {
  game.socket.emit(CHANNEL, packet, { recipients: [userId] });
}
