// runtime: 7.20.5
/**
 * @param {any} value What is on the right of `#name in`.
 */
function _checkInRHS(value) {
  if (Object(value) !== value) throw new TypeError("Cannot look for a private member in " + String(value));
  return value;
}
