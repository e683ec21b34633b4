/**
 * Takes the next value of a `for-of` from `step`, and tells whether there is one.
 * @param {{ isOpen: boolean, value: unknown }} loop
 * @param {IteratorResult<unknown>} step
 */
function _stepForOf(loop, step) {
  if (step.done) return (loop.isOpen = false);
  loop.value = step.value;
  return (loop.isOpen = true);
}
