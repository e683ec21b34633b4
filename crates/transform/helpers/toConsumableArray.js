// runtime: 7.0.0
/**
 * A new array, without holes, of all that an iterable gives.
 * @param {any} iterable
 * @returns {any[]}
 */
function _toConsumableArray(iterable) {
  if (!_isPlainArray(iterable)) return _slicedToArray(iterable);
  for (var count = iterable.length, copy = Array(count), i = 0; i < count; i++) copy[i] = iterable[i];
  return copy;
}
