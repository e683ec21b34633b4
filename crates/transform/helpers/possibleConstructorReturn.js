// runtime: 7.0.0
/**
 * What `new` gives when a derived constructor returns `value`.
 * @param {object | undefined} self
 * @param {unknown} [value]
 */
function _possibleConstructorReturn(self, value) {
  if (Object(value) === value) return value;
  if (value !== void 0) throw new TypeError("A derived constructor can only return an object or undefined");
  return _assertThisInitialized(self);
}
