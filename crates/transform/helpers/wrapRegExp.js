// runtime: 7.19.0
/**
 * Gives the matches of a regular expression their `groups`.
 * @param {any} regexp One whose groups have lost their names.
 * @param {Record<string, number | number[]>} numbers The group or groups of each name.
 * @returns {RegExp}
 */
function _wrapRegExp(regexp, numbers) {
  var prototype = /** @type {any} */ (RegExp.prototype);
  /** @param {string} name */
  function numbersOf(name) {
    return /** @type {number[]} */ ([]).concat({}.hasOwnProperty.call(numbers, name) ? numbers[name] : []);
  }
  /** @param {any} captures */
  function groupsOf(captures) {
    var groups = Object.create(null);
    Object.keys(numbers).forEach(function (name) {
      numbersOf(name).forEach(function (number) {
        if (groups[name] === void 0) groups[name] = captures[number];
      });
    });
    return groups;
  }
  /**
   * @param {PropertyKey} key
   * @param {unknown} value
   */
  function override(key, value) {
    Object.defineProperty(regexp, key, { value: value, writable: true, configurable: true });
  }
  /**
   * `split` and `matchAll` work on a copy that this makes.
   * @param {RegExp} source
   * @param {string} [flags]
   */
  function Copy(source, flags) {
    return _wrapRegExp(new RegExp(source, flags), numbers);
  }

  override("exec", function (/** @type {string} */ text) {
    var match = prototype.exec.call(regexp, text);
    if (match) _defineProperty(match, "groups", groupsOf(match));
    if (match && match.indices) _defineProperty(match.indices, "groups", groupsOf(match.indices));
    return match;
  });
  if (typeof Symbol !== "function" || !Symbol.replace) return regexp;

  override("constructor", _defineProperty(Copy, Symbol.species, Copy));
  override(Symbol.replace, function (/** @type {string} */ text, /** @type {any} */ replacement) {
    return prototype[Symbol.replace].call(
      regexp,
      text,
      typeof replacement === "function"
        ? function () {
            var values = /** @type {unknown[]} */ ([].slice.call(arguments));
            if (typeof values[values.length - 1] !== "object") values.push(groupsOf(values));
            return replacement.apply(void 0, values);
          }
        : String(replacement).replace(/\$\$|\$<([^>]*)>/g, function (token, name) {
            if (token === "$$") return token;
            return numbersOf(name)
              .map(function (number) {
                return (number < 10 ? "$0" : "$") + number;
              })
              .join("");
          })
    );
  });
  return regexp;
}
