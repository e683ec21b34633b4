/**
 * Closes the iterator of a `for-of` that is left early.
 * @param {{ source: any, isOpen: boolean } | null} loop
 * @param {boolean} [isThrowing] Whether an error is under way, which wins over that of closing.
 */
function _endForOf(loop, isThrowing) {
  if (!loop || !loop.isOpen) return;
  loop.isOpen = false;
  try {
    _closeIterator(loop.source);
  } catch (error) {
    if (!isThrowing) throw error;
  }
}
