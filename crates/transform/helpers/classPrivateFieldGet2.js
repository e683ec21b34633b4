// runtime: 7.24.0
/**
 * @param {WeakMap<object, unknown>} values
 * @param {any} object
 */
function _classPrivateFieldGet2(values, object) {
  var value = values.get(object);
  if (value === void 0) _assertClassBrand(values, object);
  return value;
}
