/**
 * Copies the own enumerable properties of `source`, symbols included, without calling a setter.
 * @param {any} target
 * @param {any} source
 * @param {PropertyKey[]} [taken] Keys to leave out.
 * @param {boolean} [keepsAccessors] Whether to copy descriptors in place of values.
 */
function _copyProperties(target, source, taken, keepsAccessors) {
  source = Object(source);
  /** @type {any[]} */
  var keys =
    typeof Reflect === "object" && Reflect.ownKeys
      ? Reflect.ownKeys(source)
      : Object.keys(source).concat(/** @type {any} */ (Object.getOwnPropertySymbols ? Object.getOwnPropertySymbols(source) : []));
  for (var i = 0; i < keys.length; i++) {
    var key = keys[i],
      found = !(taken && taken.indexOf(key) >= 0) && Object.getOwnPropertyDescriptor(source, key);
    if (!found || !found.enumerable) continue;
    if (keepsAccessors && !found.writable) Object.defineProperty(target, key, found);
    else if (!(key in target)) target[key] = source[key];
    else Object.defineProperty(target, key, { value: source[key], enumerable: true, configurable: true, writable: true });
  }
  return target;
}
