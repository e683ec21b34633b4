// runtime: 7.15.9
/**
 * The iterator of `for await` and of an async `yield*`. That of a plain iterable has its values awaited.
 * @param {any} iterable
 */
function _asyncIterator(iterable) {
  var method = iterable[typeof Symbol === "function" && Symbol.asyncIterator || "@@asyncIterator"];
  var iterator = method == null ? _getIterator(iterable) : method.call(iterable);
  if (Object(iterator) !== iterator) throw new TypeError("The iterator is not an object");
  if (method != null) return iterator;
  var next = iterator.next;
  /** @param {string} name */
  function forward(name) {
    /** @param {unknown} value */
    return function (value) {
      var values = arguments;
      return new Promise(function (resolve, reject) {
        var step = name === "next" ? next : iterator[name];
        if (step == null && name === "return") return resolve({ value: value, done: true });
        if (step == null && name === "throw") {
          _closeIterator(iterator);
          throw new TypeError("The iterator does not provide a 'throw' method");
        }
        var result = step.apply(iterator, values);
        if (Object(result) !== result) throw new TypeError("Iterator result is not an object");
        var done = !!result.done;
        Promise.resolve(result.value).then(function (value) {
          resolve({ value: value, done: done });
        }, function (error) {
          try {
            if (!done && name !== "return") _closeIterator(iterator);
          } finally {
            reject(error);
          }
        });
      });
    };
  }
  return { next: forward("next"), "throw": forward("throw"), "return": forward("return") };
}
