/**
 * @template T
 * @param {T} value
 * @param {string} name
 * @returns {T}
 */
function _temporalRef(value, name) {
  return value === _temporalUndefined ? _tdz(name) : value;
}
