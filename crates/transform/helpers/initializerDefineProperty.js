// runtime: 7.0.0
/**
 * Gives an instance a field that has legacy decorators, unless they have put an accessor on the prototype instead.
 * @param {object} target
 * @param {PropertyKey} key
 * @param {(PropertyDescriptor & { initializer?: Function }) | null} descriptor
 * @param {object} receiver
 */
function _initializerDefineProperty(target, key, descriptor, receiver) {
  if (!descriptor) return;
  Object.defineProperty(target, key, {
    enumerable: descriptor.enumerable,
    configurable: descriptor.configurable,
    writable: descriptor.writable,
    value: descriptor.initializer ? descriptor.initializer.call(receiver) : void 0
  });
}
