// runtime: 7.23.8
/**
 * `super(...args)` in the constructor of `Class`, which gives the object that `this` then is.
 * @param {object} self
 * @param {Function} Class
 * @param {ArrayLike<unknown>} [args]
 */
function _callSuper(self, Class, args) {
  var Parent = _getPrototypeOf(Class);
  if (_isNativeReflectConstruct() && _needsNew(Parent)) {
    return Reflect.construct(Parent, args || [], _getPrototypeOf(self).constructor);
  }
  var result = Parent.apply(self, args);
  return Object(result) === result ? result : self;
}
