// runtime: 7.0.0
/**
 * Applies legacy decorators to a member, and defines it. A field of instances cannot be defined yet, so its
 * descriptor is returned.
 * @param {object} target
 * @param {PropertyKey} key
 * @param {Function[]} decorators
 * @param {any} original
 * @param {object} [receiver] What `this` is to the initializer, if it is to run now.
 */
function _applyDecoratedDescriptor(target, key, decorators, original, receiver) {
  /** @type {any} */
  var descriptor = {};
  Object.keys(original).forEach(function (name) {
    descriptor[name] = original[name];
  });
  for (var i = decorators.length; i--; ) {
    var decorator = decorators[i];
    descriptor = decorator(target, key, descriptor) || descriptor;
  }
  if (descriptor.initializer !== void 0) {
    if (!receiver) return descriptor;
    descriptor.value = descriptor.initializer ? descriptor.initializer.call(receiver) : void 0;
    descriptor.initializer = void 0;
  }
  Object.defineProperty(target, key, descriptor);
  return null;
}
