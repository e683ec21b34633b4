// Keeps the host's optimized code from being thrown away between files.
//
// When a process is idle, V8 frees the hidden classes that no object has, and with them all code that it has optimized
// for those. The next files would then take twice as long. One object of each class is enough to prevent that.
"use strict";

/** A sample that is always new would have the collector copy its whole tree each time. */
const RENEWAL = 509;

/** By class. @type {Map<unknown, unknown>} */
const samples = new Map();
let count = 0;

/**
 * Keeps an object now and then, and so all that it leads to, until another of its class takes its place.
 * @param {object} object
 */
function keepAsSample(object) {
  count = (count + 1) % RENEWAL;
  if (count === 0 || !samples.has(object.constructor)) samples.set(object.constructor, object);
}

/** Call this after a file whose tree is too large to keep. */
const dropSamples = () => samples.clear();

module.exports = { dropSamples, keepAsSample };
