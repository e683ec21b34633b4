// runtime: 7.5.0
/**
 * Spreads the second, fourth and so on of its arguments into the first, and gives it the descriptors of the others.
 * @param {any} target
 */
function _objectSpread2(target) {
  for (var i = 1; i < arguments.length; i++) {
    var source = Object(arguments[i]),
      keys =
        typeof Reflect === "object" && Reflect.ownKeys
          ? Reflect.ownKeys(source)
          : Object.keys(source).concat(_ownSymbols(source));
    for (var j = 0; j < keys.length; j++) {
      var key = keys[j],
        found = Object.getOwnPropertyDescriptor(source, key);
      if (!found || !found.enumerable) continue;
      if (i % 2 || found.writable) _createOwnProperty(target, key, source[key]);
      else Object.defineProperty(target, key, found);
    }
  }
  return target;
}
