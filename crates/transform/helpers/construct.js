// runtime: 7.0.0
/**
 * `Reflect.construct`, for any engine.
 * @param {any} Class
 * @param {ArrayLike<unknown>} args
 * @param {any} [newTarget]
 */
function _construct(Class, args, newTarget) {
  if (_isNativeReflectConstruct()) return Reflect.construct(Class, args, newTarget || Class);
  /** @type {any} */
  var bound = [null];
  bound.push.apply(bound, args);
  /** @type {any} */
  var Bound = Function.bind.apply(Class, bound);
  var instance = new Bound();
  return newTarget ? _setPrototypeOf(instance, newTarget.prototype) : instance;
}
