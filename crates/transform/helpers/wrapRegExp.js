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
   * The engine cannot do this for `$<name>`, as it has no way to say `$100`.
   * @param {string} template
   * @param {any[]} values The match, the captures, the position, the whole text and the groups.
   */
  function fill(template, values) {
    var count = values.length - 4, position = values[count + 1], text = values[count + 2];
    return template.replace(/\$(?:<([^>]*)>|\d\d?|[$&`'])/g, function (token, name) {
      if (token[1] === "<") return values[count + 3][name] || "";
      if (token === "$$") return "$";
      if (token === "$&") return values[0];
      if (token === "$`") return text.slice(0, position);
      if (token === "$'") return text.slice(position + values[0].length);
      var digits = +token.slice(1) > count ? token[1] : token.slice(1);
      return +digits < 1 || +digits > count ? token : (values[+digits] || "") + token.slice(1 + digits.length);
    });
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
    var template = typeof replacement === "function" ? null : String(replacement);
    if (template !== null && template.indexOf("$<") < 0) return prototype[Symbol.replace].call(regexp, text, template);
    return prototype[Symbol.replace].call(regexp, text, function () {
      var values = /** @type {any[]} */ ([].slice.call(arguments));
      if (typeof values[values.length - 1] !== "object") values.push(groupsOf(values));
      return template === null ? replacement.apply(void 0, values) : fill(template, values);
    });
  });
  return regexp;
}
