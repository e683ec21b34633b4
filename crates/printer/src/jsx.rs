//! JSX that no transform has compiled.

use shinar_ast::{Flags, Kind, NodeId};

use crate::printer::Printer;

impl Printer<'_> {
    fn jsx(&mut self, node: NodeId) {
        // A comment here could become text, and a space would.
        match self.tree.kind(node) {
            Kind::Missing => {}
            Kind::JSXText | Kind::JSXString => self.push(self.tree.raw(node)),
            _ => {
                self.map(self.tree.span(node));
                self.jsx_fields(node);
            }
        }
    }

    pub fn jsx_fields(&mut self, node: NodeId) {
        use Kind::*;
        let tree = self.tree;
        match tree.kind(node) {
            JSXElement | JSXFragment => {
                if !matches!(tree.kind(tree.parent(node)), JSXElement | JSXFragment) {
                    self.separate(b'<');
                }
                // A plugin may close the opening tag and leave the rest, which Babel then does not print.
                match tree.has(tree.opening(node), Flags::SELF_CLOSING) {
                    true => self.jsx(tree.opening(node)),
                    false => tree.for_each_child(node, |child| self.jsx(child)),
                }
            }
            JSXOpeningElement | JSXOpeningFragment => {
                self.push("<");
                self.jsx(tree.tag_if_any(node));
                self.type_arguments_of(node);
                for &attribute in tree.attributes_if_any(node) {
                    self.push(" ");
                    self.leading_comments(attribute);
                    self.jsx(attribute);
                }
                self.spaced(if tree.has(node, Flags::SELF_CLOSING) { " /" } else { "" });
                self.push(">");
            }
            JSXClosingElement | JSXClosingFragment => {
                self.push("</");
                // The opening tag is the one that follows a variable when it is renamed.
                self.jsx(tree.tag_if_any(tree.opening(tree.parent(node))));
                self.push(">");
            }
            JSXIdentifier | JSXReference => self.push(tree.name_text(node)),
            JSXMemberExpression => self.jsx_pair(tree.object(node), ".", tree.property(node)),
            JSXNamespacedName => self.jsx_pair(tree.namespace(node), ":", tree.id(node)),
            JSXAttribute => {
                self.jsx_pair(tree.key(node), if tree.value(node).is_some() { "=" } else { "" }, tree.value(node))
            }
            JSXExpressionContainer | JSXSpreadChild | JSXSpreadAttribute => {
                self.push(if tree.kind(node) == JSXExpressionContainer { "{" } else { "{..." });
                match tree.expression_if_any(node).get() {
                    Some(empty) if tree.kind(empty) == JSXEmptyExpression => self.empty_inside(tree.span(node)),
                    Some(expression) => self.expression(expression),
                    None => self.item(tree.argument(node)),
                }
                self.push("}");
            }
            // A transform has put an expression in place of a tag.
            _ => self.expression(node),
        }
    }

    fn jsx_pair(&mut self, first: NodeId, separator: &str, second: NodeId) {
        self.jsx(first);
        self.push(separator);
        self.jsx(second);
    }
}
