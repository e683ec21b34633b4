// runtime: 7.0.0
/**
 * What the generator behind an async generator yields in order to `await`.
 * @param {unknown} value
 */
function _awaitAsyncGenerator(value) {
  return { marker: _awaitAsyncGenerator, value: value };
}
