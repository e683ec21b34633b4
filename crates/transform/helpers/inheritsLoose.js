// runtime: 7.0.0
/**
 * @param {Function} Class
 * @param {Function} Parent
 */
function _inheritsLoose(Class, Parent) {
  Class.prototype = Object.create(Parent.prototype);
  Class.prototype.constructor = Class;
  _setPrototypeOf(Class, Parent);
}
