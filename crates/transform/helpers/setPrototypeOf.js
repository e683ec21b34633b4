// runtime: 7.0.0
/**
 * @param {any} object
 * @param {any} prototype
 */
function _setPrototypeOf(object, prototype) {
  if (Object.setPrototypeOf) Object.setPrototypeOf(object, prototype);
  else object.__proto__ = prototype;
  return object;
}
