// runtime: 7.0.0
/**
 * @param {(string | undefined)[]} strings
 * @param {string[]} [raw] Left out if they are the same.
 */
function _taggedTemplateLiteral(strings, raw) {
  return Object.freeze(Object.defineProperty(strings, "raw", { value: Object.freeze(raw || strings.slice()) }));
}
