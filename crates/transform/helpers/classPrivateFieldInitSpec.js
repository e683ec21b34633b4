// runtime: 7.14.1
/**
 * @param {object} object
 * @param {WeakMap<object, unknown>} values
 * @param {unknown} [value]
 */
function _classPrivateFieldInitSpec(object, values, value) {
  if (values.has(object)) throw new TypeError("The object already has this private member");
  values.set(object, value);
}
