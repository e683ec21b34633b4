// runtime: 7.0.0
/**
 * @param {any} strings
 * @param {string[]} [raw] Left out if they are the same.
 */
function _taggedTemplateLiteralLoose(strings, raw) {
  strings.raw = raw || strings.slice();
  return strings;
}
