// Dice and saving are asynchronous. Without a queue, two quick checks would start from the same
// luck, and the second would overwrite the first. Each browser has a queue of its own.

/** @type {Promise<unknown>} */
let lastTask = Promise.resolve();

/**
 * Runs a task once all earlier ones have ended.
 * @template T
 * @param {() => Promise<T>} task
 */
export function inTurn(task) {
  const outcome = lastTask.then(task);
  // The caller hears of a failure, and the queue goes on.
  lastTask = outcome.catch(() => {});
  return outcome;
}
