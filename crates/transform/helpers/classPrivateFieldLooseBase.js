// runtime: 7.0.0
/**
 * @param {any} object
 * @param {PropertyKey} key
 */
function _classPrivateFieldLooseBase(object, key) {
  if ({}.hasOwnProperty.call(object, key)) return object;
  throw new TypeError("The object does not have this private member");
}
