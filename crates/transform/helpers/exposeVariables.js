/**
 * Wraps the code of a direct `eval`, so that it finds the variables which have other names in the output.
 * @param {unknown} code
 * @param {Record<string, any>} variables An accessor for each, under its name in the source.
 * @param {boolean} isStrict
 */
function _exposeVariables(code, variables, isStrict) {
  if (typeof code !== "string") return code;
  var words = code.split(/[^\w$\u0080-\uffff]+/);
  var used = Object.keys(variables).filter(function (name) {
    return words.indexOf(name) >= 0;
  });
  if (!used.length) return code;
  var names = used.filter(function (name) {
    return name !== "this" && name !== "arguments";
  });
  var copies = names.map(function (name) {
    return variables[name];
  });

  // The wrapper fetches what it needs from this function, whose name a bundler may have changed.
  var state = ("" + _exposeVariables).split(/[\s(]+/)[1] + ".state";
  /** @type {any} */ (_exposeVariables).state = {
    code: code,
    variables: variables,
    copies: copies,
    writeBack: function () {
      for (var i = 0; i < names.length; i++) {
        var now = arguments[i];
        if (now !== copies[i] && (now === now || copies[i] === copies[i])) variables[names[i]] = now;
      }
    },
  };

  var wrapper = "eval(" + state + ".code)";
  if (used.length > names.length) {
    var receiver = used.indexOf("this") >= 0 ? state + '.variables["this"]' : "this",
      list = used.indexOf("arguments") >= 0 ? state + ".variables.arguments" : "[]";
    wrapper = "(function () { return " + wrapper + "; }).apply(" + receiver + ", " + list + ")";
  }
  if (!isStrict) return "with (" + state + ".variables) " + wrapper;

  // Strict code has no `with`, so it works on copies.
  var declaration = '"use strict"; var _writeBack = ' + state + ".writeBack";
  for (var i = 0; i < names.length; i++) declaration += ", " + names[i] + " = " + state + ".copies[" + i + "]";
  return declaration + "; try { " + wrapper + "; } finally { _writeBack(" + names + "); }";
}
