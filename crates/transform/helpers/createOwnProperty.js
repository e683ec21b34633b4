/**
 * Makes an own property without calling a setter, such as that of `__proto__`.
 * @param {any} object
 * @param {PropertyKey} key
 * @param {unknown} value
 */
function _createOwnProperty(object, key, value) {
  if (!(key in object)) object[key] = value;
  else Object.defineProperty(object, key, { value: value, enumerable: true, configurable: true, writable: true });
}
