// runtime: 7.5.0
/**
 * Spreads the second, fourth and so on of its arguments into the first, and gives it the descriptors of the others.
 * @param {any} target
 */
function _objectSpread2(target) {
  for (var i = 1; i < arguments.length; i++) _copyProperties(target, arguments[i], void 0, i % 2 === 0);
  return target;
}
