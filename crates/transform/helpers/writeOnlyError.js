// runtime: 7.12.13
/**
 * @param {string} name
 * @returns {never}
 */
function _writeOnlyError(name) {
  throw new TypeError('"' + name + '" has no getter');
}
