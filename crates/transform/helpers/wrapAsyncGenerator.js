// runtime: 7.0.0
/**
 * An async generator function, from a generator function that marks what it awaits and delegates to.
 * @param {Function} start
 */
function _wrapAsyncGenerator(start) {
  "use strict";
  /** @type {any} */
  var self = _wrapAsyncGenerator;
  if (!self.generators) {
    self.generators = {};
    ["next", "throw", "return"].forEach(function (name) {
      self.generators[name] = /** @this {any} @param {unknown} value */ function (value) {
        var generator = this;
        return new Promise(function (resolve, reject) {
          generator._request({ method: name, value: value, resolve: resolve, reject: reject });
        });
      };
    });
    self.generators[typeof Symbol === "function" && Symbol.asyncIterator || "@@asyncIterator"] = function () {
      return this;
    };
  }
  return /** @this {unknown} */ function () {
    var generator = start.apply(this, arguments);
    /** The calls that have no answer yet. The first is being worked on. @type {any[]} */
    var requests = [];
    /** The iterator of the `yield*` that the generator is at, and its `next`. @type {any} */
    var inner;
    /** @type {any} */
    var innerNext;

    /** @type {(value: unknown, then: (value: any) => void, otherwise?: (error: unknown) => void) => void} */
    function wait(value, then, otherwise) {
      try {
        Promise.resolve(value).then(then, otherwise || fail);
      } catch (error) {
        (otherwise || fail)(error);
      }
    }
    /** @param {unknown} error */
    function fail(error) {
      resume("throw", error);
    }
    function begin() {
      var request = requests[0], proceed = inner ? delegate : resume;
      if (request.method !== "return") return proceed(request.method, request.value);
      wait(request.value, function (value) { proceed("return", value); }, function (error) { proceed("throw", error); });
    }
    /** @type {(outcome: string, value: unknown) => void} */
    function answer(outcome, value) {
      requests[0][outcome](value);
      requests.shift();
      if (requests.length) begin();
    }
    /** @type {(method: string, value: unknown) => void} */
    function resume(method, value) {
      inner = null;
      try {
        var result = generator[method](value), yielded = result.value;
      } catch (error) {
        return answer("reject", error);
      }
      if (result.done) return answer("resolve", { value: yielded, done: true });
      if (!yielded || !{}.hasOwnProperty.call(yielded, "marker") || yielded.marker !== _awaitAsyncGenerator) {
        return wait(yielded, function (value) { answer("resolve", { value: value, done: false }); });
      }
      if (!yielded.inner) return wait(yielded.value, function (value) { resume("next", value); });
      try {
        innerNext = yielded.inner.next;
      } catch (error) {
        return fail(error);
      }
      inner = yielded.inner;
      delegate("next", void 0);
    }
    /** @type {(method: string, value: unknown) => void} */
    function delegate(method, value) {
      try {
        var step = method === "next" ? innerNext : inner[method];
        if (step == null && method === "return") return wait(value, function (value) { resume(method, value); });
        if (step == null && method === "throw") {
          var complaint = new TypeError("The iterator does not provide a 'throw' method"), close = inner["return"];
          return close == null ? fail(complaint) : wait(close.call(inner), function () { fail(complaint); });
        }
        var promise = step.call(inner, value);
      } catch (error) {
        return fail(error);
      }
      wait(promise, function (result) {
        try {
          if (Object(result) !== result) throw new TypeError("Iterator result is not an object");
          var done = result.done, value = result.value;
        } catch (error) {
          return fail(error);
        }
        if (done) resume(method === "return" ? method : "next", value);
        else answer("resolve", { value: value, done: false });
      });
    }
    return Object.create(self.generators, {
      _request: {
        /** @param {unknown} request */
        value: function (request) {
          if (requests.push(request) === 1) begin();
        }
      }
    });
  };
}
