// runtime: 7.23.9
/**
 * The resources of one block: `u` adds one for `using` and `a` for `await using`, `e` is set to the error that the
 * block threw, and `d` disposes of them all, giving a promise if there is anything to wait for.
 */
function _usingCtx() {
  var none = {};
  /** @type {{ value?: unknown, dispose?: Function, isAsync: boolean, isSyncMethod?: boolean }[]} */
  var resources = [];
  /** @type {(isAsync: boolean) => (value: any) => unknown} */
  function adder(isAsync) {
    return function (value) {
      if (value == null) {
        if (isAsync) resources.push({ isAsync: true });
        return value;
      }
      if (Object(value) !== value) throw new TypeError("`using` needs an object, null or undefined");
      /** @type {any} */
      var symbols = Symbol;
      var dispose = isAsync ? value[symbols.asyncDispose || symbols["for"]("Symbol.asyncDispose")] : void 0;
      var isSyncMethod = dispose == null;
      if (isSyncMethod) dispose = value[symbols.dispose || symbols["for"]("Symbol.dispose")];
      if (typeof dispose !== "function") throw new TypeError("The object is not disposable");
      resources.push({ value: value, dispose: dispose, isAsync: isAsync, isSyncMethod: isSyncMethod });
      return value;
    };
  }
  /** @type {any} */
  var context = {
    e: none,
    u: adder(false),
    a: adder(true),
    d: function () {
      var hasWaited = false, mustWait = false;
      /** @param {unknown} error */
      function record(error) {
        if (context.e !== none) {
          // @ts-ignore Only some engines have it.
          var both = typeof SuppressedError === "function" ? new SuppressedError(error, context.e) : null;
          error = both || Object.assign(new Error(), { name: "SuppressedError", error: error, suppressed: context.e });
        }
        context.e = error;
        return step();
      }
      /** @returns {Promise<unknown> | undefined} */
      function step() {
        for (var resource; (resource = resources.pop()); ) {
          if (!resource.isAsync && mustWait && !hasWaited) {
            resources.push(resource);
            hasWaited = true;
            return Promise.resolve().then(step);
          }
          mustWait = mustWait || resource.isAsync;
          if (!resource.dispose) continue;
          try {
            var result = resource.dispose.call(resource.value);
          } catch (error) {
            return record(error);
          }
          if (resource.isAsync) {
            hasWaited = true;
            return Promise.resolve(resource.isSyncMethod ? void 0 : result).then(step, record);
          }
        }
        if (context.e === none) return void 0;
        if (mustWait && !hasWaited) return Promise.reject(context.e);
        throw context.e;
      }
      return step();
    }
  };
  return context;
}
