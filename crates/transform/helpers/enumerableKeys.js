/**
 * The keys, symbols included, of an object's own enumerable properties.
 * @param {object} object
 * @returns {any[]}
 */
function _enumerableKeys(object) {
  var keys = /** @type {any[]} */ (Object.keys(object));
  if (!Object.getOwnPropertySymbols) return keys;
  Object.getOwnPropertySymbols(object).forEach(function (symbol) {
    if ({}.propertyIsEnumerable.call(object, symbol)) keys.push(symbol);
  });
  return keys;
}
