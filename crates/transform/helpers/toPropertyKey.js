// runtime: 7.1.5
/**
 * @param {any} value
 * @returns {string | symbol}
 */
function _toPropertyKey(value) {
  var key = _toPrimitive(value, "string");
  // A polyfilled symbol is an object, which turns into its own unique string.
  return typeof key === "symbol" ? key : String(key);
}
