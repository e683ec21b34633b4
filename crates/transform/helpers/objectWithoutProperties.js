// runtime: 7.0.0
/**
 * The rest of an object.
 * @param {any} source
 * @param {PropertyKey[]} taken
 */
function _objectWithoutProperties(source, taken) {
  for (var rest = {}, keys = _enumerableKeys(Object(source)), i = 0; i < keys.length; i++) {
    if (taken.indexOf(keys[i]) < 0) _defineProperty(rest, keys[i], source[keys[i]]);
  }
  return rest;
}
