/**
 * @param {Function | WeakMap<object, unknown>} owners
 * @param {(value: unknown) => void} setter
 * @param {any} object
 * @param {unknown} value
 */
function _callPrivateSetter(owners, setter, object, value) {
  setter.call(_assertClassBrand(owners, object), value);
  return value;
}
