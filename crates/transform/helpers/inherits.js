// runtime: 7.0.0
/**
 * @param {Function} Class
 * @param {any} Parent
 */
function _inherits(Class, Parent) {
  if (typeof Parent !== "function" && Parent !== null) throw new TypeError("A class can only extend a function or null");
  Class.prototype = Object.create(Parent && Parent.prototype, {
    constructor: { value: Class, writable: true, configurable: true }
  });
  Object.defineProperty(Class, "prototype", { writable: false });
  if (Parent) _setPrototypeOf(Class, Parent);
}
