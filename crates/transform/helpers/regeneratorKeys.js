// runtime: 7.27.0
/**
 * `for-in`, a step at a time. Keys that are deleted on the way are left out.
 * @param {any} value
 */
function _regeneratorKeys(value) {
  var object = Object(value), index = 0;
  /** @type {string[]} */
  var keys = [];
  for (var key in object) keys.push(key);
  return function () {
    while (index < keys.length && !(keys[index] in object)) index++;
    return { done: index >= keys.length, value: keys[index++] };
  };
}
