// runtime: 7.23.6
/**
 * Names a function after the key that it is stored under.
 * @template {Function} T
 * @param {T} target
 * @param {any} key
 * @param {string} [prefix] `get` or `set`
 */
function _setFunctionName(target, key, prefix) {
  if (typeof key === "symbol") key = key.description === void 0 ? "" : "[" + key.description + "]";
  try {
    Object.defineProperty(target, "name", { configurable: true, value: prefix ? prefix + " " + key : "" + key });
  } catch (error) {
    // Before ES2015 a name cannot be changed.
  }
  return target;
}
