// Which of `import` and `require` has loaded a file first. The other then takes that instance.
"use strict";

/** @typedef {"import" | "require"} Way */

class Ledger {
  /** @type {Map<string, Way>} */
  #ways = new Map();
  #port;

  /** @param {import("node:worker_threads").MessagePort} [port] It leads to the ledger of another thread. */
  constructor(port) {
    this.#port = port;
  }

  /** @param {string} file */
  wayOf(file) {
    const receive = () => this.#port && require("node:worker_threads").receiveMessageOnPort(this.#port)?.message;
    for (let entry = receive(); entry; entry = receive()) this.#ways.set(entry.file, entry.way);
    return this.#ways.get(file);
  }

  /**
   * @param {string} file
   * @param {Way} way
   */
  note(file, way) {
    this.#ways.set(file, way);
    this.#port?.postMessage({ file, way });
  }
}

module.exports = { Ledger };
