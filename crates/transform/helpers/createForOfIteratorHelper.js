// runtime: 7.9.0
/**
 * The state of a `for-of`: `s` starts it, `n` takes a step, `e` notes an error, and `f` finishes.
 * @param {any} iterable
 * @param {boolean} [allowsArrayLike]
 */
function _createForOfIteratorHelper(iterable, allowsArrayLike) {
  var iterator = _isPlainArray(iterable) ? null : _getIterator(iterable, allowsArrayLike),
    next = iterator && iterator.next,
    index = 0,
    isOpen = false,
    step = { done: false, value: void 0 },
    /** @type {unknown[] | undefined} */
    thrown;
  return {
    s: function () {},
    n: iterator
      ? function () {
          // An iterator that throws is not closed.
          isOpen = false;
          var result = next.call(iterator);
          // Only an object can say `false`, which spares nearly every step the check.
          if ((step.done = result.done) !== false) _iteratorResult(result);
          if (!step.done) step.value = result.value;
          isOpen = !step.done;
          return step;
        }
      : function () {
          if (!(step.done = index >= iterable.length)) step.value = iterable[index++];
          return step;
        },
    /** @param {unknown} error */
    e: function (error) {
      thrown = [error];
    },
    f: function () {
      try {
        if (isOpen) _closeIterator(iterator);
      } finally {
        // The error of the body wins over that of closing.
        if (thrown) throw thrown[0];
      }
    },
  };
}
