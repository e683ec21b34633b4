/**
 * @param {any} result What a method of an iterator has returned.
 * @returns {any}
 */
function _iteratorResult(result) {
  if (typeof result === "object" ? result : typeof result === "function") return result;
  throw new TypeError("Iterator result is not an object");
}
