// Keeps a value on someone else's object, where no other code can see it.
//
// A `WeakMap` would do the same, but V8 keeps the values of one alive until the next full collection. Ours are whole trees.
"use strict";

/** Has its subclasses put their private fields on the object that it is given. */
class Adopter {
  /** @param {object} object */
  constructor(object) {
    return object;
  }
}

/**
 * @template T
 * @returns {{ get(object: unknown): T | undefined, set(object: object, value: T | undefined): void }}
 */
function attachment() {
  return class Attachment extends Adopter {
    /** @type {T | undefined} */
    #value;

    /** @param {unknown} object */
    static get(object) {
      return typeof object === "object" && object !== null && #value in object ? object.#value : undefined;
    }

    /** @type {(object: object, value: T | undefined) => void} */
    static set(object, value) {
      (#value in object ? object : new Attachment(object)).#value = value;
    }
  };
}

module.exports = { attachment };
