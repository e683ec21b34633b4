/**
 * Defines methods and accessors as a class does. It is no inner function of `_createClass`, because the plugin for
 * worklets takes the variables of such a function for helpers that are missing.
 * @param {object} target
 * @param {(PropertyDescriptor & { key: any })[] | null} [descriptors]
 */
function _defineMembers(target, descriptors) {
  for (var i = 0; descriptors && i < descriptors.length; i++) {
    var descriptor = descriptors[i];
    descriptor.enumerable = false;
    descriptor.configurable = true;
    if ("value" in descriptor) descriptor.writable = true;
    Object.defineProperty(target, descriptor.key, descriptor);
  }
}
