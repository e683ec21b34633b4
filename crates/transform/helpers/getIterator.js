/**
 * The iterator of a value. Arrays, strings and `arguments` get one even where the engine has none.
 * @param {any} value
 * @param {boolean} [allowsArrayLike] Whether anything with a `length` does.
 * @returns {any}
 */
function _getIterator(value, allowsArrayLike) {
  var method = (typeof Symbol === "function" && value[Symbol.iterator]) || value["@@iterator"],
    type = method || {}.toString.call(value),
    index = 0;
  if (method) return method.call(value);
  if (/ String/.test(type)) value = value.match(/[\ud800-\udbff][\udc00-\udfff]|[\s\S]/g) || [];
  else if (!(allowsArrayLike ? value.length >= 0 : _isPlainArray(value) || /Arguments|\wArray\]/.test(type))) {
    throw new TypeError(type + " is not iterable");
  }
  return {
    next: function () {
      return { done: index >= value.length, value: value[index++] };
    },
  };
}
