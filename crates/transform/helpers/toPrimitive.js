// runtime: 7.1.5
/**
 * @param {any} value
 * @param {"string" | "number"} [hint]
 * @returns {any}
 */
function _toPrimitive(value, hint) {
  if (Object(value) !== value) return value;
  var convert = typeof Symbol === "function" ? value[Symbol.toPrimitive] : void 0;
  if (convert == null) return (hint === "string" ? String : Number)(value);
  var result = convert.call(value, hint || "default");
  if (Object(result) === result) throw new TypeError("Cannot convert object to primitive value");
  return result;
}
