// runtime: 7.0.0
/**
 * `Object.assign`, for engines that may lack it.
 * @type {(target: any, ...sources: any[]) => any}
 */
function _extends(target) {
  if (Object.assign) return Object.assign.apply(null, /** @type {any} */ (arguments));
  for (var i = 1; i < arguments.length; i++) {
    for (var key in arguments[i]) {
      if ({}.hasOwnProperty.call(arguments[i], key)) target[key] = arguments[i][key];
    }
  }
  return target;
}
