// runtime: 7.0.0
/**
 * @param {Function} Class
 * @param {any} Parent
 */
function _inherits(Class, Parent) {
  // @rollup/plugin-babel looks for these very words to tell that helpers are inlined.
  if (typeof Parent !== "function" && Parent !== null) throw new TypeError("Super expression must either be null or a function");
  Class.prototype = Object.create(Parent && Parent.prototype, {
    constructor: { value: Class, writable: true, configurable: true }
  });
  Object.defineProperty(Class, "prototype", { writable: false });
  if (Parent) _setPrototypeOf(Class, Parent);
}
