// runtime: 7.0.0
/**
 * Defines the methods and accessors of a class.
 * @param {Function} Class
 * @param {(PropertyDescriptor & { key: any })[] | null} [members]
 * @param {(PropertyDescriptor & { key: any })[]} [staticMembers]
 */
function _createClass(Class, members, staticMembers) {
  /**
   * @param {object} target
   * @param {typeof members} descriptors
   */
  function defineAll(target, descriptors) {
    for (var i = 0; descriptors && i < descriptors.length; i++) {
      var descriptor = descriptors[i];
      descriptor.enumerable = false;
      descriptor.configurable = true;
      if ("value" in descriptor) descriptor.writable = true;
      Object.defineProperty(target, descriptor.key, descriptor);
    }
  }
  Object.defineProperty(Class, "prototype", { writable: false });
  defineAll(Class.prototype, members);
  defineAll(Class, staticMembers);
  return Class;
}
