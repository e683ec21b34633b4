// runtime: 7.0.0
/**
 * @param {unknown} instance
 * @param {Function} Class
 */
function _classCallCheck(instance, Class) {
  if (!(instance instanceof Class)) throw new TypeError("Cannot call a class as a function");
}
