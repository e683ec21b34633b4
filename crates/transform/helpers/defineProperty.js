// runtime: 7.0.0
/**
 * Makes an own property as a literal or a class field does, without calling a setter.
 * @param {any} object
 * @param {any} key
 * @param {unknown} [value]
 */
function _defineProperty(object, key, value) {
  key = _toPropertyKey(key);
  if (key in object) {
    Object.defineProperty(object, key, { value: value, enumerable: true, configurable: true, writable: true });
  } else {
    object[key] = value;
  }
  return object;
}
