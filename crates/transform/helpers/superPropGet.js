// runtime: 7.25.0
/**
 * `super[key]`
 * @param {any} home
 * @param {PropertyKey} key
 * @param {unknown} receiver
 * @param {1} [ofPrototype] Whether the method belongs to the prototype of `home`.
 */
function _superPropGet(home, key, receiver, ofPrototype) {
  var parent = _getPrototypeOf(ofPrototype ? home.prototype : home);
  if (typeof Reflect !== "undefined" && Reflect.get) return Reflect.get(parent, key, receiver);
  var descriptor = _findDescriptor(parent, key);
  return descriptor && (descriptor.get ? descriptor.get.call(receiver) : descriptor.value);
}
