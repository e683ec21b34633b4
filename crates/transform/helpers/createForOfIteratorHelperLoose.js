// runtime: 7.9.0
/**
 * The function that takes a step of a `for-of` which never closes its iterator.
 * @param {any} iterable
 * @param {boolean} [allowsArrayLike]
 * @returns {() => IteratorResult<any>}
 */
function _createForOfIteratorHelperLoose(iterable, allowsArrayLike) {
  var iterator = _getIterator(iterable, allowsArrayLike);
  return iterator.next.bind(iterator);
}
