// runtime: 7.0.0
/**
 * @param {string} name
 * @returns {never}
 */
function _classNameTDZError(name) {
  throw new ReferenceError('Cannot use class "' + name + '" before it is defined');
}
