// runtime: 7.9.0
/**
 * Lets a helper for iterables take anything with a `length`.
 * @param {(iterable: any, count: any) => any[]} convert
 * @param {any} value
 * @param {number} [count]
 */
function _maybeArrayLike(convert, value, count) {
  return convert(value && typeof value.length === "number" ? [].slice.call(value) : value, count);
}
