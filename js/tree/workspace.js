// The memory that one file needs on both sides of the binding. The next file uses it again.
"use strict";
const addon = require("../addon.js");
const { dropSamples } = require("../hidden-classes.js");
const { Records } = require("./records.js");

/** The memory of a longer source is not kept. */
const MAX_KEPT_LENGTH = 1 << 20;
const MAX_KEPT_OBJECTS = 1 << 15;

/**
 * There are several if a plugin compiles something itself.
 * @type {Workspace[]}
 */
const idle = [];

class Workspace {
  native = new addon.Hosted();
  records = new Records();
  #isLarge = false;

  /**
   * @param {import("../addon.js").Plan} plan
   * @param {string} code
   * @param {{ filename?: string, filenameRelative?: string, sourceFileName?: string }} names
   * @param {string} [nameInLocations]
   */
  static open(plan, code, { filename, filenameRelative, sourceFileName }, nameInLocations) {
    const workspace = idle.pop() ?? new Workspace();
    workspace.#isLarge = code.length > MAX_KEPT_LENGTH;
    workspace.native.open(plan, filename, filenameRelative, sourceFileName);
    workspace.records.reset(code, nameInLocations);
    return workspace;
  }

  close() {
    // A deferred node that a plugin has kept still reads its `loc` from these records.
    this.#isLarge ||= this.records.isDeferring;
    if (this.records.objects.length > MAX_KEPT_OBJECTS || this.#isLarge) dropSamples();
    this.records.reset("");
    // A finalizer would not run before the next turn of the event loop.
    if (this.#isLarge || this.records.words.length > 4 * MAX_KEPT_LENGTH) this.native.free();
    else idle.push(this);
  }
}

module.exports = { Workspace };
