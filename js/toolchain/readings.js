// A plugin may read a variable or a file while it works on a source, which is too late for that source's key. So each
// such reading is noted beside the cache with the answer that it first got, and a key covers the answers that differ.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { answerTo, observe } = require("../config/observer.js");
const { hash } = require("./inputs.js");

/**
 * A plugin may keep what it has read for one source and use it for the next, so all but files count for the
 * sources that follow.
 * @type {Set<string>}
 */
const lasting = new Set();

/** @param {string} reading */
const noteOf = (reading) => `${hash([answerTo(reading)])} ${reading}`;
/** @param {string} note */
const readingOf = (note) => note.slice(note.indexOf(" ") + 1);

class Readings {
  #file;
  #noted;
  /** @type {Set<string>} */
  #recorded = new Set();

  /**
   * @param {string} folder That of the cache.
   * @param {string} baseKey It covers the source and the configuration.
   */
  constructor(folder, baseKey) {
    this.#file = path.resolve(folder, `${baseKey}.readings`);
    const notes = fs.existsSync(this.#file) ? fs.readFileSync(this.#file, "utf8").split("\0").filter(Boolean) : [];
    this.#noted = new Set(notes.map(readingOf));
    const differences = notes.flatMap((note) => [noteOf(readingOf(note))].filter((now) => now !== note));
    this.key = hash([baseKey, ...differences.sort()]);
  }

  /**
   * Compiles the source, and listens until `compile` returns.
   * @template T
   * @param {() => T} compile
   */
  record(compile) {
    const stop = observe((reading) =>
      (/^(?:variable|unrepeatable)/.test(reading) ? lasting : this.#recorded).add(reading),
    );
    try {
      return compile();
    } finally {
      stop();
    }
  }

  /** It has to be called before the result is stored under `key`. */
  save() {
    const added = [...lasting, ...this.#recorded].filter((reading) => !this.#noted.has(reading));
    if (added.length === 0) return;
    fs.mkdirSync(path.dirname(this.#file), { recursive: true });
    // If another process has noted another answer meanwhile, one of the two always differs, and so neither result is used.
    fs.appendFileSync(this.#file, `\0${added.map(noteOf).join("\0")}`);
  }
}

module.exports = { Readings };
