/**
 * Whether a constructor can tell a call from `new`. Any plain function without `new.target` cannot, and to call it is
 * many times faster than `Reflect.construct`, for which V8 gives each instance a shape of its own.
 * @param {Function} Class
 * @returns {boolean}
 */
function _needsNew(Class) {
  /** @type {Function & { known?: WeakMap<Function, boolean> }} */
  var memo = _needsNew;
  var known = memo.known || (memo.known = new WeakMap());
  var answer = known.get(Class);
  if (answer === void 0) {
    // An engine that has no source to show puts something like `[native code]` in the body.
    answer = /^(?!function[^*(]*\()|\[\w+ ?code\]|new\s*\.\s*target/.test(Function.toString.call(Class));
    known.set(Class, answer);
  }
  return answer;
}
