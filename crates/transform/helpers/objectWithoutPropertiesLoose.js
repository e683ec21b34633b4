// runtime: 7.0.0
/**
 * The rest of an object, without its symbols.
 * @param {any} source
 * @param {PropertyKey[]} taken
 */
function _objectWithoutPropertiesLoose(source, taken) {
  /** @type {any} */
  var rest = {};
  for (var key in source) {
    if (!{}.hasOwnProperty.call(source, key) || taken.indexOf(key) >= 0) continue;
    if (key === "__proto__") _createOwnProperty(rest, key, source[key]);
    else rest[key] = source[key];
  }
  return rest;
}
