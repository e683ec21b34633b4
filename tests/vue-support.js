"use strict";
const acorn = require("acorn");

/** The tree of a module, without its positions, spelling and imports of helpers. */
function treeOf(code) {
  const { body } = acorn.parse(code, { ecmaVersion: "latest", sourceType: "module" });
  const statements = body.filter((node) => !node.source?.value.startsWith("vue"));
  return JSON.stringify(statements, function (key, value) {
    if (key === "key" && !this.computed) return value.name ?? value.value;
    return ["start", "end", "raw"].includes(key) ? undefined : value;
  });
}

module.exports = { treeOf };
