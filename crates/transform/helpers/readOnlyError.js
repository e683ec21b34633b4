// runtime: 7.0.0
/**
 * @param {string} name
 * @returns {never}
 */
function _readOnlyError(name) {
  throw new TypeError('"' + name + '" is read-only');
}
