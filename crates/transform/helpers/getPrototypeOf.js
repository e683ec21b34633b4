// runtime: 7.0.0
/**
 * @param {any} object
 * @returns {any}
 */
function _getPrototypeOf(object) {
  // Where prototypes cannot be changed, `_setPrototypeOf` has left a plain property.
  return (!(/** @type {any} */ (Object).setPrototypeOf) && object.__proto__) || Object.getPrototypeOf(object);
}
