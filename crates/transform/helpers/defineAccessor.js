// runtime: 7.20.7
/**
 * Adds a getter or setter as a literal does.
 * @param {"get" | "set"} kind
 * @param {object} object
 * @param {PropertyKey} key
 * @param {(value?: any) => any} accessor
 */
function _defineAccessor(kind, object, key, accessor) {
  /** @type {PropertyDescriptor} */
  var descriptor = { configurable: true, enumerable: true };
  descriptor[kind] = accessor;
  return Object.defineProperty(object, key, descriptor);
}
