//! Questions about a tree that more than one stage asks.

use crate::literal::{self, JsString};
use crate::{Error, Features, Flags, Kind, Name, NodeId, Op, Tree};

impl Tree {
    /// The parent, its parent, and so on up to the root.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.parent(node).get(), |&node| self.parent(node).get())
    }

    /// The nodes from `root` down that contain one of `features` and pass `test`, parents first.
    ///
    /// The search stops where the features do: one for [`Features::THIS`] enters arrows but no other function,
    /// even if `root` is one, so start at the function's body and parameters to find its own.
    pub fn find_all(&self, root: NodeId, features: Features, test: impl Fn(NodeId) -> bool) -> Vec<NodeId> {
        let mut found = Vec::new();
        self.for_each_containing(root, features, |node| found.extend(test(node).then_some(node)));
        found
    }

    /// Calls `visit` with each node that [`Tree::find_all`] would test.
    #[inline]
    pub fn for_each_containing(&self, root: NodeId, features: Features, mut visit: impl FnMut(NodeId)) {
        self.search_down(root, features, &mut |node| {
            visit(node);
            false
        });
    }

    /// The first of [`Tree::find_all`].
    pub fn find_first(&self, root: NodeId, features: Features, mut test: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        self.search_down(root, features, &mut test)
    }

    #[inline(always)]
    fn search_down(&self, node: NodeId, features: Features, stop: &mut impl FnMut(NodeId) -> bool) -> Option<NodeId> {
        if self.contains(node, features) { self.search_from(node, features, stop) } else { None }
    }

    fn search_from(&self, node: NodeId, features: Features, stop: &mut impl FnMut(NodeId) -> bool) -> Option<NodeId> {
        self.look_ahead(node);
        let mut found = stop(node).then_some(node);
        let is_owner = Features::owned_by(self.kind(node)).intersects(features);
        self.for_each_child(node, |child| {
            if self.contains(child, features) && found.is_none() {
                let held =
                    if is_owner { self.features(child) - self.features_passed(node, child) } else { Features::empty() };
                found = self.search_down(child, features - held, stop);
            }
        });
        found
    }

    /// The identifiers that a pattern assigns to, or that a declaration or import declares, in order.
    pub fn bound_identifiers(&self, node: NodeId) -> Vec<NodeId> {
        let mut found = Vec::new();
        self.for_each_bound_identifier(node, &mut |identifier| found.push(identifier));
        found
    }

    pub fn for_each_bound_identifier(&self, node: NodeId, visit: &mut impl FnMut(NodeId)) {
        use Kind::*;
        let parts: &[NodeId] = match self.kind(node) {
            Identifier => return visit(node),
            ObjectPattern => self.properties(node),
            ArrayPattern => self.elements(node),
            ObjectProperty => &[self.value(node)],
            AssignmentPattern => &[self.left(node)],
            RestElement => &[self.argument(node)],
            TSParameterProperty => &[self.parameter(node)],
            VariableDeclaration => self.declarations(node),
            ImportDeclaration => self.specifiers(node),
            ImportSpecifier | ImportDefaultSpecifier | ImportNamespaceSpecifier => &[self.local(node)],
            VariableDeclarator
            | FunctionDeclaration
            | ClassDeclaration
            | TSEnumDeclaration
            | TSModuleDeclaration
            | TSImportEqualsDeclaration => &[self.id(node)],
            _ => return,
        };
        parts.iter().for_each(|&part| self.for_each_bound_identifier(part, visit));
    }

    /// Whether an identifier or member is written to: by `=`, `+=`, `++`, a pattern, or the head of a loop.
    pub fn is_assignment_target(&self, node: NodeId) -> bool {
        use Kind::*;
        let parent = self.parent(node);
        match self.kind(parent) {
            AssignmentExpression | AssignmentPattern | ForInStatement | ForOfStatement => self.left(parent) == node,
            UpdateExpression | ArrayPattern | RestElement => true,
            ObjectProperty => self.value(parent) == node && self.kind(self.parent(parent)) == ObjectPattern,
            _ => false,
        }
    }

    /// Whether an expression is called, or tags a template, so that its form decides what `this` is.
    pub fn is_callee(&self, node: NodeId) -> bool {
        let parent = self.parent(node);
        match self.kind(parent) {
            Kind::TaggedTemplateExpression => self.tag(parent) == node,
            kind => kind.is_call() && self.callee(parent) == node,
        }
    }

    /// The error for a node that stands where none of its kind can.
    #[cold]
    pub fn misplaced(&self, node: NodeId) -> Error {
        let kind = self.kind(node).info().babel_name;
        let nearest = std::iter::once(node).chain(self.ancestors(node)).map(|node| self.span(node));
        let span = { nearest }.find(|span| !span.is_none() && span.end as usize <= self.original_text().len());
        Error::new(span.unwrap_or_default(), format!("A plugin has put a node of type {kind} where none can stand."))
    }

    /// Whether a node is `super(...)`.
    pub fn is_super_call(&self, node: NodeId) -> bool {
        self.kind(self.callee_if_any(node)) == Kind::Super
    }

    /// Whether nothing uses the value of an expression.
    pub fn is_value_unused(&self, node: NodeId) -> bool {
        let parent = self.parent(node);
        match self.kind(parent) {
            Kind::ExpressionStatement => true,
            Kind::ForStatement => self.test(parent) != node,
            Kind::SequenceExpression => self.expressions(parent).last() != Some(&node) || self.is_value_unused(parent),
            _ => false,
        }
    }

    /// Whether a program or function body opens with `"use strict"`.
    pub fn has_use_strict(&self, body: NodeId) -> bool {
        let is_use_strict =
            |&directive: &NodeId| matches!(self.raw(self.value(directive)), "'use strict'" | "\"use strict\"");
        self.directives_if_any(body).iter().any(is_use_strict)
    }

    /// Whether a node is in strict code.
    pub fn is_strict(&self, node: NodeId) -> bool {
        std::iter::once(node).chain(self.ancestors(node)).any(|node| self.starts_strict_code(node))
    }

    pub fn starts_strict_code(&self, node: NodeId) -> bool {
        match self.kind(node) {
            Kind::Program => self.op(node) == Op::Module || self.has_use_strict(node),
            kind => kind.is_class() || kind.is_function() && self.has_use_strict(self.body(node)),
        }
    }

    /// The value of a string literal or directive.
    pub fn string_value(&self, literal: NodeId) -> JsString {
        let raw = self.raw(literal);
        literal::unescape(&raw[1..raw.len() - 1], false).unwrap_or_default()
    }

    /// [`Tree::string_value`] as a name, with U+FFFD for a lone surrogate.
    pub fn intern_string(&mut self, literal: NodeId) -> Name {
        let span = self.span(literal).range();
        if self.stored_raw(literal) == Name::NONE
            && !self.raw_excerpt(literal).has_any(|chunk| literal::is(chunk, b'\\'))
        {
            return self.names.intern(&self.source[span.start + 1..span.end - 1]);
        }
        self.names.intern(&self.string_value(literal).to_string_lossy())
    }

    /// The value of a template's element, unless it has an escape that only a tag allows.
    pub fn cooked(&self, element: NodeId) -> Option<JsString> {
        literal::unescape(self.raw(element), true)
    }

    pub fn number_value(&self, literal: NodeId) -> f64 {
        literal::parse_number(self.raw(literal))
    }

    /// A `PrivateName` with its `#`.
    pub fn private_name_text(&self, private: NodeId) -> String {
        format!("#{}", self.name_text(self.id(private)))
    }

    /// The name that an identifier, string or number stands for as a key, or as an imported or exported name.
    pub fn key_text(&self, key: NodeId) -> Option<JsString> {
        match self.kind(key) {
            Kind::Identifier | Kind::IdentifierName => Some(self.name_text(key).into()),
            Kind::StringLiteral => Some(self.string_value(key)),
            Kind::BigIntLiteral => {
                let (radix, digits) = literal::radix_and_digits(self.raw(key));
                u128::from_str_radix(&digits, radix).ok().map(|value| value.to_string().as_str().into())
            }
            Kind::NumericLiteral => Some(literal::number_to_string(self.number_value(key)).as_str().into()),
            _ => None,
        }
    }

    /// The name of a property, method, field or accessed member, if it is public and known without running anything.
    pub fn static_key(&self, node: NodeId) -> Option<JsString> {
        let key = if self.kind(node).is_member() { self.property(node) } else { self.key_if_any(node) };
        if self.has(node, Flags::COMPUTED) && !self.kind(key).is_primitive() { None } else { self.key_text(key) }
    }
}
