// runtime: 7.1.5
/**
 * @param {any} value
 * @returns {string | symbol}
 */
function _toPropertyKey(value) {
  if (typeof value === "string" || typeof value === "symbol") return value;
  // The engine does the conversion. A polyfilled symbol is an object, which turns into its own unique string.
  var holder = Object.create(null);
  holder[value] = 0;
  for (var key in holder) return key;
  return Object.getOwnPropertySymbols(holder)[0];
}
