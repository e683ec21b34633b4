/**
 * Whether iterating over a value only reads its elements in turn, as for an array whose iterator nobody has changed.
 * @param {any} value
 * @returns {boolean}
 */
function _isPlainArray(value) {
  return (
    Array.isArray(value) && (typeof Symbol !== "function" || value[Symbol.iterator] === Array.prototype.values)
  );
}
