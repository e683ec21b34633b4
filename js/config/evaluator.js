// Takes the requests of `crates/config/src/code.rs` for one set of options, and knows how long the answers hold.
"use strict";
const { Values } = require("./values.js");

/**
 * What JavaScript has last thrown. Only its message travels through the native side.
 * @type {{ error: any, message: string } | undefined}
 */
let failure;

class Evaluator {
  /** Counts the times that loaded modules were found to be edited. */
  static generation = 0;
  /** Whether a config's function holds for good, whatever it tells `api.cache`. */
  static callsConfigsOnce = false;
  #generation = Evaluator.generation;
  values = new Values();
  isBusy = false;
  /**
   * The files that `api.addExternalDependency` has named.
   * @type {string[]}
   */
  dependencies = [];
  /** @type {Set<() => boolean> | undefined} */
  #watches;
  /** @type {import("./answers.js").Answers | undefined} */
  #answers;

  /** Options without code never need this, so its file is loaded late. */
  get answers() {
    return (this.#answers ??= new (require("./answers.js").Answers)(this));
  }

  /** Whether the keys of `api.cache` and the modules are still what they were. */
  isCurrent() {
    if (this.#generation !== Evaluator.generation) return false;
    if (this.#watches) for (const watch of this.#watches) if (!watch()) return false;
    return true;
  }

  /**
   * Takes note of what the result of a factory depends on.
   * @param {import("./factories.js").Call} call
   * @param {boolean} isConfig
   */
  dependOn(call, isConfig) {
    if (isConfig && Evaluator.callsConfigsOnce) call.watches = [];
    for (const watch of call.watches) (this.#watches ??= new Set()).add(watch);
    this.dependencies.push(...call.dependencies);
  }

  /** @param {string} request */
  reply(request) {
    this.isBusy = true;
    try {
      return JSON.stringify({ value: this.answers.answer(JSON.parse(request)) });
    } catch (error) {
      failure = { error, message: messageOf(error) };
      return JSON.stringify({ error: failure.message });
    } finally {
      this.isBusy = false;
    }
  }
}

/** @param {any} error */
function messageOf(error) {
  // Node puts the place of a module's syntax error only at the head of the stack.
  const place = error?.name === "SyntaxError" && !error.loc ? /^(.+:\d+)\n/.exec(error.stack)?.[1] : undefined;
  return `${String(error?.message ?? error)}${place ? ` (${place})` : ""}`.toWellFormed();
}

/**
 * Gives an error of the native side the error of JavaScript that is behind it, if there is one.
 * @param {any} error
 */
function withCause(error) {
  if (failure && error?.message?.endsWith(failure.message))
    Object.assign(error, { cause: failure.error, code: failure.error?.code });
  failure = undefined;
  return error;
}

module.exports = { Evaluator, messageOf, withCause };
