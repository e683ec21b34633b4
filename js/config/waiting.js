// The native side asks and expects an answer at once. What takes a promise, such as a module with top-level `await`,
// fails with `NotReady`. An asynchronous call then waits, and starts over.
"use strict";

class NotReady extends Error {
  /**
   * @param {string} subject
   * @param {Promise<unknown>} ready
   */
  constructor(subject, ready) {
    super(`${subject} is asynchronous, so it needs an asynchronous call, such as transformAsync.`);
    this.ready = ready;
  }
}

/**
 * Gives a function that returns the value of a promise, once there is one.
 * @template T
 * @param {string} subject
 * @param {PromiseLike<T>} promise
 * @returns {() => T}
 */
function eventually(subject, promise) {
  /** @type {{ value: T } | { error: unknown } | undefined} */
  let outcome;
  const ready = Promise.resolve(promise).then(
    (value) => (outcome = { value }),
    (error) => (outcome = { error }),
  );
  return () => {
    if (!outcome) throw new NotReady(subject, ready);
    if ("error" in outcome) throw outcome.error;
    return outcome.value;
  };
}

/**
 * Calls `attempt` until nothing that it needs is pending.
 * @template T
 * @param {() => T} attempt
 * @returns {Promise<Awaited<T>>}
 */
async function whenReady(attempt) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      const cause = /** @type {Error | undefined} */ (error)?.cause ?? error;
      if (!(cause instanceof NotReady)) throw error;
      await cause.ready;
    }
  }
}

module.exports = { eventually, whenReady };
