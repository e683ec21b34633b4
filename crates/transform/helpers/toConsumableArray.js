// runtime: 7.0.0
/**
 * A new array, without holes, of all that an iterable gives.
 * @param {any} iterable
 * @returns {any[]}
 */
function _toConsumableArray(iterable) {
  for (var values = _slicedToArray(iterable, -1), count = values.length, copy = Array(count), i = 0; i < count; i++) {
    copy[i] = values[i];
  }
  return copy;
}
