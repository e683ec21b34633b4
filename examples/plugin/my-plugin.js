// An ordinary Babel plugin. Run `shinar src --out-dir dist` in this folder.
module.exports = ({ types: t }) => ({
  name: "my-plugin",
  visitor: {
    VariableDeclaration(path) {
      path.node.kind = "var";
    },
    Identifier(path) {
      if (!t.isIdentifier(path.node, { name: "bar" })) path.node.name = "bar";
    },
  },
});
