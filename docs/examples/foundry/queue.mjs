// Dice and saving are asynchronous. Without a queue, two quick checks would start from the same
// luck, and the second would overwrite the first.

export class Queue {
  /** @type {Promise<unknown>} */
  #lastTask = Promise.resolve();

  /**
   * Runs a task once all earlier ones have ended.
   * @template T
   * @param {() => Promise<T>} task
   */
  inTurn(task) {
    const outcome = this.#lastTask.then(task);
    // The caller hears of a failure, and the queue goes on.
    this.#lastTask = outcome.catch(() => {});
    return outcome;
  }
}
