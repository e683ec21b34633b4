/** @param {any} iterator One that is left before it is done. */
function _closeIterator(iterator) {
  var close = iterator["return"];
  if (close != null) _iteratorResult(close.call(iterator));
}
