// runtime: 7.0.0
/**
 * The rest of an object.
 * @param {any} source
 * @param {PropertyKey[]} taken
 */
function _objectWithoutProperties(source, taken) {
  var rest = _objectWithoutPropertiesLoose(source, taken);
  for (var symbols = _ownSymbols(Object(source)), i = 0; i < symbols.length; i++) {
    if (taken.indexOf(symbols[i]) < 0 && {}.propertyIsEnumerable.call(source, symbols[i])) {
      rest[symbols[i]] = source[symbols[i]];
    }
  }
  return rest;
}
