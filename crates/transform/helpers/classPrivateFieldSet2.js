// runtime: 7.24.0
/**
 * @param {WeakMap<object, unknown>} values
 * @param {any} object
 * @param {unknown} value
 */
function _classPrivateFieldSet2(values, object, value) {
  values.set(_assertClassBrand(values, object), value);
  return value;
}
