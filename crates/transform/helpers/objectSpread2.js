// runtime: 7.5.0
/**
 * Spreads the second, fourth and so on of its arguments into the first, and gives it the descriptors of the others.
 * @param {any} target
 */
function _objectSpread2(target) {
  for (var i = 1; i < arguments.length; i++) {
    for (var source = Object(arguments[i]), keys = _enumerableKeys(source), j = 0; j < keys.length; j++) {
      var key = keys[j];
      if (i % 2) _defineProperty(target, key, source[key]);
      else Object.defineProperty(target, key, /** @type {any} */ (Object.getOwnPropertyDescriptor(source, key)));
    }
  }
  return target;
}
