// Marks each <button> with the component that renders it, for analytics.
module.exports = ({ types: t }) => ({
  visitor: {
    JSXOpeningElement(path) {
      const component = path.getFunctionParent()?.node.id?.name;
      if (!component || !t.isJSXIdentifier(path.node.name, { name: "button" })) return;
      path.pushContainer("attributes", t.jsxAttribute(t.jsxIdentifier("data-component"), t.stringLiteral(component)));
    },
  },
});
