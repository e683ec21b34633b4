// runtime: 7.18.0
/**
 * The iterator for `yield*`.
 * @param {any} iterable
 */
function _regeneratorValues(iterable) {
  return _getIterator(iterable);
}
