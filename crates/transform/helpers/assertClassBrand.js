// runtime: 7.24.0
/**
 * Checks that an object has a private element, and gives `value`, or the object if there is none.
 * @param {Function | WeakMap<object, unknown>} owners The class itself, if the element is static.
 * @param {any} object
 * @param {unknown} [value]
 */
function _assertClassBrand(owners, object, value) {
  if (typeof owners === "function" ? owners === object : owners.has(object)) return arguments.length < 3 ? object : value;
  throw new TypeError("The object does not have this private member");
}
