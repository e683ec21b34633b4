// runtime: 7.0.0
/**
 * Defines the methods and accessors of a class.
 * @param {Function} Class
 * @param {(PropertyDescriptor & { key: any })[] | null} [members]
 * @param {(PropertyDescriptor & { key: any })[]} [staticMembers]
 */
function _createClass(Class, members, staticMembers) {
  Object.defineProperty(Class, "prototype", { writable: false });
  _defineMembers(Class.prototype, members);
  _defineMembers(Class, staticMembers);
  return Class;
}
