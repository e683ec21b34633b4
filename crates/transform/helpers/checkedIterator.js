/**
 * Steps through the iterator of a `for-of` as the standard says: with the `next` that it had at the start.
 * @param {{ source: any, isOpen: boolean }} loop
 * @param {Function} next
 */
function _checkedIterator(loop, next) {
  return {
    next: function () {
      // An iterator that throws is not closed.
      loop.isOpen = false;
      return _iteratorResult(next.call(loop.source));
    },
  };
}
