// runtime: 7.0.0
/**
 * An array that starts with the first values of an iterable.
 * @param {any} iterable
 * @param {number} [count] How many to take before closing the iterator, if not all.
 * @returns {any[]}
 */
function _slicedToArray(iterable, count) {
  if (_isPlainArray(iterable)) return iterable;
  for (var iterator = _getIterator(iterable), next = iterator.next, values = []; values.length !== count; ) {
    var step = next.call(iterator),
      done = step.done;
    if (done !== false && _iteratorResult(step) && done) return values;
    values.push(step.value);
  }
  _closeIterator(iterator);
  return values;
}
