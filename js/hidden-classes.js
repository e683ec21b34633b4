// Keeps the host's optimized code from being thrown away between files.
//
// When a process is idle, V8 frees the hidden classes that no object has, and with them all code that it has optimized
// for those. The next files would then take twice as long. One object of each class is enough to prevent that.
"use strict";

/** By class. @type {Map<unknown, unknown>} */
const samples = new Map();

/**
 * Keeps an object, and so all that it leads to, until the next of its class comes.
 * @param {object} object
 */
const keepAsSample = (object) => void samples.set(object.constructor, object);

/** Call this after a file whose tree is too large to keep. */
const dropSamples = () => samples.clear();

module.exports = { dropSamples, keepAsSample };
