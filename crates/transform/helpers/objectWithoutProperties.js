// runtime: 7.0.0
/**
 * The rest of an object.
 * @param {any} source
 * @param {PropertyKey[]} taken
 */
function _objectWithoutProperties(source, taken) {
  return _copyProperties({}, source, taken);
}
