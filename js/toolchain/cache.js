// The loader's cache: a file for each result, named by its key. The text is a checksum and then JSON.
"use strict";
const { randomUUID } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const zlib = require("node:zlib");
const { hash } = require("./inputs.js");
const { packageAround } = require("./packages.js");

const CHECKSUM_LENGTH = hash([]).length;

class Cache {
  /**
   * @param {string | true} directory
   * @param {boolean} isCompressed
   */
  constructor(directory, isCompressed) {
    this.folder =
      directory === true
        ? path.join(packageAround(process.cwd()) ?? "", "node_modules", ".cache", "shinar")
        : directory;
    this.isCompressed = isCompressed;
  }

  /** @param {string} key */
  #file(key) {
    return path.resolve(this.folder, this.isCompressed ? `${key}.gz` : key);
  }

  /**
   * Gives `undefined` for an entry that is missing or damaged. For files this small, waiting on another thread would
   * take longer than reading.
   * @param {string} key
   */
  get(key) {
    try {
      const bytes = fs.readFileSync(this.#file(key));
      const text = (this.isCompressed ? zlib.gunzipSync(bytes) : bytes).toString();
      const json = text.slice(CHECKSUM_LENGTH);
      return text.startsWith(hash([key, json])) ? JSON.parse(json) : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  async set(key, value) {
    const json = JSON.stringify(value);
    const text = hash([key, json]) + json;
    const [file, draft] = [this.#file(key), this.#file(randomUUID())];
    await fs.promises.mkdir(path.dirname(file), { recursive: true });
    try {
      await fs.promises.writeFile(
        draft,
        this.isCompressed ? zlib.gzipSync(text, { level: zlib.constants.Z_BEST_SPEED }) : text,
      );
      await fs.promises.rename(draft, file);
    } catch (error) {
      await fs.promises.rm(draft, { force: true });
      throw error;
    }
  }
}

module.exports = { Cache };
