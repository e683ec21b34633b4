// runtime: 7.0.0
/**
 * @param {unknown} instance
 * @param {Function} Class
 */
function _classCallCheck(instance, Class) {
  // `instanceof` would ask the class's own `Symbol.hasInstance`.
  if (!{}.isPrototypeOf.call(Class.prototype, /** @type {object} */ (instance))) {
    throw new TypeError("Cannot call a class as a function");
  }
}
