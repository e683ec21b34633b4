// runtime: 7.5.5
/**
 * @param {string} name
 * @returns {never}
 */
function _tdz(name) {
  throw new ReferenceError("Cannot access '" + name + "' before initialization");
}
