// runtime: 7.0.0
/**
 * @param {unknown} received The `this` of a compiled arrow.
 * @param {unknown} bound The `this` that it was bound to.
 */
function _newArrowCheck(received, bound) {
  if (received !== bound) throw new TypeError("An arrow function is not a constructor");
}
