// runtime: 7.0.0
/**
 * An async function, from a generator function that yields what it awaits.
 * @param {Function} start
 */
function _asyncToGenerator(start) {
  "use strict";
  return /** @this {unknown} */ function () {
    var self = this, values = arguments;
    return new Promise(function (resolve, reject) {
      var generator = start.apply(self, values);
      /** @type {(method: string, value: unknown) => void} */
      function step(method, value) {
        try {
          var result = generator[method](value);
        } catch (error) {
          return reject(error);
        }
        if (result.done) resolve(result.value);
        else Promise.resolve(result.value).then(onValue, onError);
      }
      /** @param {unknown} [value] */
      function onValue(value) {
        step("next", value);
      }
      /** @param {unknown} error */
      function onError(error) {
        step("throw", error);
      }
      onValue();
    });
  };
}
