// runtime: 7.0.0
/**
 * A property name to stand for a private name.
 * @param {string} name
 * @returns {string}
 */
function _classPrivateFieldLooseKey(name) {
  /** @type {Function & { count?: number }} */
  var counter = _classPrivateFieldLooseKey;
  var number = counter.count || 0;
  counter.count = number + 1;
  return "__private_" + number + "_" + name;
}
