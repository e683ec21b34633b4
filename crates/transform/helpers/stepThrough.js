/**
 * Takes the values of an iterable as a pattern asks for them.
 * @param {any} iterable
 */
function _stepThrough(iterable) {
  var iterator = _getIterator(iterable),
    next = iterator.next,
    isOpen = true;
  function take() {
    if (!isOpen) return;
    // An iterator that throws is not closed.
    isOpen = false;
    var step = _iteratorResult(next.call(iterator));
    if (step.done) return;
    var value = step.value;
    isOpen = true;
    return value;
  }
  return {
    take: take,
    rest: function () {
      for (var values = [], value = take(); isOpen; value = take()) values.push(value);
      return values;
    },
    /** @param {boolean} [isThrowing] Whether an error is under way, which wins over that of closing. */
    close: function (isThrowing) {
      try {
        if (isOpen) {
          isOpen = false;
          _closeIterator(iterator);
        }
      } catch (error) {
        if (!isThrowing) throw error;
      }
    },
  };
}
