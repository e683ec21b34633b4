// runtime: 7.25.0
/**
 * `super[key] = value`
 * @param {any} home
 * @param {PropertyKey} key
 * @param {unknown} value
 * @param {any} receiver
 * @param {0 | 1} [isStrict]
 * @param {1} [ofPrototype] Whether the method belongs to the prototype of `home`.
 */
function _superPropSet(home, key, value, receiver, isStrict, ofPrototype) {
  function set() {
    var parent = _getPrototypeOf(ofPrototype ? home.prototype : home);
    if (typeof Reflect !== "undefined" && Reflect.set) return Reflect.set(parent, key, value, receiver);
    var inherited = _findDescriptor(parent, key);
    if (inherited && inherited.set) {
      inherited.set.call(receiver, value);
      return true;
    }
    var own = Object.getOwnPropertyDescriptor(receiver, key);
    if ((inherited && !inherited.writable) || (own ? !own.writable : !Object.isExtensible(receiver))) return false;
    var created = { value: value, writable: true, enumerable: true, configurable: true };
    return Object.defineProperty(receiver, key, own ? { value: value } : created);
  }
  if (!set() && isStrict) throw new TypeError("Cannot assign to " + String(key));
  return value;
}
