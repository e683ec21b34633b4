// runtime: 7.9.0
/**
 * Whether `Reflect.construct` is the engine's own. A polyfill cannot make a built-in object for another `new.target`.
 * @returns {boolean}
 */
function _isNativeReflectConstruct() {
  var isNative = false;
  try {
    isNative = !Boolean.prototype.valueOf.call(Reflect.construct(Boolean, [], Object));
  } catch (error) {
    // There is no `Reflect`, or what it made is no Boolean.
  }
  // @ts-expect-error The answer takes the place of the test.
  _isNativeReflectConstruct = function () {
    return isNative;
  };
  return isNative;
}
