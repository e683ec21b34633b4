// runtime: 7.0.0
/**
 * What the generator behind an async generator delegates to for a `yield*`. It hands the async iterator to
 * `_wrapAsyncGenerator`, which runs it to its end, and then passes on the outcome.
 * @param {unknown} inner
 */
function _asyncGeneratorDelegate(inner) {
  var isStarted = false;
  /** @type {any} */
  var iterator = {
    /** @param {unknown} value */
    next: function (value) {
      if (isStarted) return { done: true, value: value };
      isStarted = true;
      return { done: false, value: { marker: _awaitAsyncGenerator, inner: inner } };
    },
    /** @param {unknown} error */
    "throw": function (error) {
      throw error;
    }
  };
  iterator[typeof Symbol === "function" && Symbol.iterator || "@@iterator"] = function () {
    return iterator;
  };
  return iterator;
}
