// runtime: 7.0.0
/**
 * The rest of an object, without its symbols.
 * @param {any} source
 * @param {PropertyKey[]} taken
 */
function _objectWithoutPropertiesLoose(source, taken) {
  /** @type {Record<string, unknown>} */
  var rest = {};
  for (var key in source) {
    if ({}.hasOwnProperty.call(source, key) && taken.indexOf(key) < 0) rest[key] = source[key];
  }
  return rest;
}
