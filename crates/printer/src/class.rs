//! Classes, methods and decorators.

use shinar_ast::{Flags, Kind, NodeId, Op, Precedence};

use crate::parentheses::Forbid;
use crate::printer::Printer;

/// In the order that TypeScript requires.
const MODIFIERS: [(Flags, &str); 9] = [
    (Flags::DECLARE, "declare"),
    (Flags::PUBLIC, "public"),
    (Flags::PRIVATE, "private"),
    (Flags::PROTECTED, "protected"),
    (Flags::STATIC, "static"),
    (Flags::ABSTRACT, "abstract"),
    (Flags::OVERRIDE, "override"),
    (Flags::READONLY, "readonly"),
    (Flags::CONST, "const"),
];

impl Printer<'_> {
    pub fn class(&mut self, node: NodeId, with_decorators: bool) {
        let tree = self.tree;
        if with_decorators {
            self.decorators(node);
        }
        self.modifiers(node);
        self.token("class");
        if tree.id(node).is_some() {
            self.space();
            self.expression(tree.id(node));
        }
        self.type_node(tree.type_parameters(node));
        if tree.super_class(node).is_some() {
            self.infix("extends");
            self.operand(tree.super_class(node), Precedence::New, Forbid::empty());
            self.type_node(tree.super_type_parameters(node));
        }
        self.heritage("implements", tree.implements(node));
        self.space();
        let body = tree.body(node);
        self.node(body, |this| this.braced(body, &[], tree.members(body), Self::class_member));
    }

    #[inline]
    pub fn modifiers(&mut self, node: NodeId) {
        let flags = self.tree.flags(node);
        for (flag, word) in MODIFIERS {
            self.keyword_if(flags.contains(flag), word);
        }
    }

    #[inline]
    pub fn decorators(&mut self, node: NodeId) {
        if self.tree.contains(node, shinar_ast::Features::DECORATOR) {
            self.some_decorators(node);
        }
    }

    #[cold]
    fn some_decorators(&mut self, node: NodeId) {
        for &decorator in self.tree.decorators(node) {
            self.node(decorator, |this| {
                let expression = this.tree.expression(decorator);
                let is_plain = this.is_dotted_name(
                    this.tree
                        .callee_if_any(expression)
                        .get()
                        .filter(|_| this.tree.kind(expression) == Kind::CallExpression)
                        .unwrap_or(expression),
                );
                this.push(if is_plain { "@" } else { "@(" });
                this.expression(expression);
                this.push(if is_plain { "" } else { ")" });
            });
            self.push(" ");
        }
    }

    fn is_dotted_name(&self, node: NodeId) -> bool {
        match self.tree.kind(node) {
            Kind::MemberExpression => {
                !self.tree.has(node, Flags::COMPUTED) && self.is_dotted_name(self.tree.object(node))
            }
            kind => kind == Kind::Identifier,
        }
    }

    fn class_member(&mut self, node: NodeId) {
        let tree = self.tree;
        let kind = tree.kind(node);
        self.node(node, |this| match kind {
            Kind::StaticBlock => {
                this.keyword("static");
                this.braced(node, &[], tree.statements(node), Self::statement);
            }
            Kind::TSIndexSignature => this.type_fields(node),
            _ if kind.is_class_field() => this.field(node),
            _ => this.method(node),
        });
        if tree.body_if_any(node).is_none() && kind != Kind::StaticBlock {
            self.terminate();
        }
    }

    fn field(&mut self, node: NodeId) {
        let tree = self.tree;
        self.decorators(node);
        self.modifiers(node);
        self.keyword_if(tree.kind(node) == Kind::ClassAccessorProperty, "accessor");
        self.type_node(tree.variance(node));
        self.no_line_break = self.out.len();
        self.key(node);
        self.pattern_type(node);
        self.initializer(tree.value(node), Forbid::empty());
    }

    pub fn method(&mut self, node: NodeId) {
        let tree = self.tree;
        self.decorators(node);
        self.modifiers(node);
        self.keyword_if(matches!(tree.op(node), Op::Get | Op::Set), tree.op(node).as_str());
        self.keyword_if(tree.has(node, Flags::ASYNC), "async");
        if tree.has(node, Flags::GENERATOR) {
            self.token("*");
        }
        self.no_line_break = self.out.len();
        self.key(node);
        self.type_marks(node);
        self.signature_and_body(node);
    }
}
