// runtime: 7.24.0
/**
 * Checks that an object has a private element.
 * @param {Function | WeakMap<object, unknown>} owners The class itself, if the element is static.
 * @param {any} object
 */
function _assertClassBrand(owners, object) {
  if (typeof owners === "function" ? owners === object : owners.has(object)) return object;
  throw new TypeError("The object does not have this private member");
}
