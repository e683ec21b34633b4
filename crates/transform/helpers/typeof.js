// runtime: 7.0.0
/**
 * `typeof`, which also knows the objects that stand for symbols where the engine has none.
 * @param {any} value
 * @returns {string}
 */
function _typeof(value) {
  return typeof Symbol === "function" &&
    typeof Symbol.iterator !== "symbol" &&
    value &&
    value.constructor === Symbol &&
    value !== Symbol.prototype
    ? "symbol"
    : typeof value;
}
