/**
 * The result of a `super()` that may not be the first.
 * @param {object} instance
 * @param {object | undefined} self
 */
function _initializeThis(instance, self) {
  if (self) throw new ReferenceError("super() can only be called once");
  return instance;
}
