/**
 * The descriptor of a property that `object` has or inherits.
 * @param {object | null} object
 * @param {PropertyKey} key
 */
function _findDescriptor(object, key) {
  var descriptor = Object.getOwnPropertyDescriptor(object, key);
  while (!descriptor && (object = _getPrototypeOf(object))) descriptor = Object.getOwnPropertyDescriptor(object, key);
  return descriptor;
}
