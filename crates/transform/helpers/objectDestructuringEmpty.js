// runtime: 7.0.0
/** @param {unknown} value What a pattern takes apart without reading a property. */
function _objectDestructuringEmpty(value) {
  if (value == null) throw new TypeError("Cannot destructure " + value);
}
