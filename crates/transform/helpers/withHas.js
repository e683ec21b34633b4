/**
 * Whether a `with` statement on this object provides a variable of this name.
 * @param {any} object
 * @param {string} name
 */
function _withHas(object, name) {
  if (!(name in Object(object))) return false;
  var hidden = typeof Symbol === "function" && Symbol.unscopables && object[Symbol.unscopables];
  return !(Object(hidden) === hidden && hidden[name]);
}
