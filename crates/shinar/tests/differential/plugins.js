// Compiles a random program through the plugin host, with plugins that must not change what it does.
"use strict";
const { transformSync } = require("../../../../js");

/** It looks at everything, at every stage. */
const onlooker = {
  pre() {},
  visitor: {
    "Expression|Statement"() {},
    Identifier: (path) => void path.scope.getBinding(path.node.name)?.referencePaths,
    Program: { exit() {} },
  },
  post() {},
};

/** It replaces some nodes with copies, whether they are the source's or have been made by a transform. */
const copier = ({ types: t }) => ({
  pre() {
    this.visits = this.copies = 0;
  },
  visitor: {
    "Expression|Statement"(path) {
      if ((this.visits++ * 7 + this.file.code.length) % 23 !== 0 || this.copies++ > 40) return;
      const copy = t.cloneNode(path.node, this.copies % 2 === 0, this.copies % 3 === 0);
      // The method refuses some nodes that the parser itself makes.
      if (path.isPattern() || path.parentPath.isPattern() || path.key === "left") path.container[path.key] = copy;
      else path.replaceWith(copy);
    },
  },
});

/** Gives further outputs for the source and options of `output`. */
function throughHost(output) {
  if (output.error) return [];
  return Object.entries({ onlooker, copier }).map(([name, plugin]) => {
    const options = { ...output.options, plugins: [plugin] };
    const result = { format: output.format, options: { ...options, plugins: [name] } };
    try {
      return { ...result, code: transformSync(output.source, options).code };
    } catch (error) {
      return { ...result, error: error.stack };
    }
  });
}

module.exports = { throughHost };
