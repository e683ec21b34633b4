// runtime: 7.0.0
/**
 * A stand-in for a built-in class, which makes an instance of the subclass even when it is called without `new`.
 * @param {any} Class
 */
function _wrapNativeSuper(Class) {
  if (typeof Class !== "function" || Function.toString.call(Class).indexOf("[native code]") < 0) return Class;
  /** @this {object} */
  function Wrapper() {
    return _construct(Class, arguments, _getPrototypeOf(this).constructor);
  }
  Wrapper.prototype = Class.prototype;
  return _setPrototypeOf(Wrapper, Class);
}
