/**
 * The state of a `for-of`, or `null` for an array that the loop can count through.
 * @param {any} iterable
 * @param {boolean} [allowsArrayLike]
 */
function _startForOf(iterable, allowsArrayLike) {
  if (_isPlainArray(iterable)) return null;
  var source = _getIterator(iterable, allowsArrayLike),
    tag = typeof Symbol === "function" && !{}.hasOwnProperty.call(source, "next") && source[Symbol.toStringTag],
    loop = { source: source, iterator: source, isOpen: false, value: void 0 };
  // Engines inline `iterator.next()` where the loop itself calls it. Only a built-in iterator can do without the checks.
  if (tag !== "Map Iterator" && tag !== "Set Iterator" && tag !== "Array Iterator" && tag !== "Generator") {
    loop.iterator = _checkedIterator(loop, source.next);
  }
  return loop;
}
