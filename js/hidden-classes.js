// Keeps the host's optimized code from being thrown away between files.
//
// When a process is idle, V8 frees the hidden classes that no object has, and with them all code that it has optimized
// for those. The next files would then take twice as long. One object of each class is enough to prevent that.
"use strict";

/** By class: the sample, and how many objects have been offered. @type {Map<unknown, { object: unknown, count: number }>} */
const samples = new Map();

/** @param {number} count */
const isPowerOfTwo = (count) => (count & (count - 1)) === 0;

/**
 * Keeps an object, and so all that it leads to, until another of its class takes its place. That happens more and more
 * rarely, because the collector has to copy the whole tree of each new sample.
 * @param {object} object
 */
function keepAsSample(object) {
  const sample = samples.get(object.constructor);
  if (!sample) samples.set(object.constructor, { object, count: 1 });
  else if (isPowerOfTwo(++sample.count)) sample.object = object;
}

/** Call this after a file whose tree is too large to keep. */
const dropSamples = () => samples.clear();

module.exports = { dropSamples, keepAsSample };
