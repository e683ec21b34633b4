// Copies a caller's tree, so that plugins leave the original as it is.
"use strict";

/** Fields that hold children or positions. Nothing else refers to those, and they lead to no cycle. */
const OWNED = new Set([...Object.values(require("@babel/types").VISITOR_KEYS).flat(), "range"]);

/**
 * Unlike `structuredClone`, it keeps symbols and functions, which plugins leave on nodes.
 * @param {any} value An object or an array.
 * @param {Map<object, object>} copies Of the objects that may be met again, such as a comment between two nodes.
 * @param {boolean} isOwned
 * @returns {any}
 */
function clone(value, copies = new Map(), isOwned = true) {
  const known = isOwned ? undefined : copies.get(value);
  if (known) return known;
  /** @type {any} */
  const copy = Array.isArray(value) ? value.slice() : {};
  if (!isOwned) copies.set(value, copy);
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      if (isObject(value[index])) copy[index] = clone(value[index], copies, isOwned);
    }
    return copy;
  }
  for (const key of Object.keys(value)) {
    const inner = value[key];
    if (!isObject(inner)) copy[key] = inner;
    else if (key === "loc" && inner.start && inner.end) copy.loc = cloneLocation(inner);
    else copy[key] = clone(inner, copies, isOwned && OWNED.has(key));
  }
  return copy;
}

/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null;

/** @param {any} loc */
const cloneLocation = (loc) => ({ ...loc, start: { ...loc.start }, end: { ...loc.end } });

module.exports = { clone };
