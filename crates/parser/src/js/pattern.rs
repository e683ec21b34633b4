//! Patterns: those that declare variables, and expressions that turn out to be the target of an assignment.

use shinar_ast::node::*;
use shinar_ast::{Flags, NodeId, Op, Shape, names};

use crate::lexer::TokenKind as T;
use crate::parser::{Context, Parsed, Parser};

/// What an expression has turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Target,
    Parameter,
}

impl Parser<'_> {
    /// A name, or an object or array pattern of names.
    #[inline]
    pub(crate) fn parse_binding(&mut self) -> Parsed {
        match self.kind() {
            T::OpenBrace => self.nested(Self::parse_object_pattern),
            T::OpenBracket => self.nested(Self::parse_array_pattern),
            _ => self.parse_identifier(),
        }
    }

    /// `target = default`, if there is an `=`.
    #[inline]
    pub(crate) fn parse_default(&mut self, start: u32, target: NodeId) -> Parsed {
        if !self.eat(T::Assign) {
            return Ok(target);
        }
        let right = self.parse_assignment()?;
        Ok(self.finish(start, AssignmentPattern { left: target, right }))
    }

    pub(crate) fn parse_rest(&mut self, target: fn(&mut Self) -> Parsed) -> Parsed {
        let start = self.token.start;
        self.bump();
        let argument = target(self)?;
        Ok(self.finish(start, RestElement { argument }))
    }

    fn parse_last_rest(&mut self, target: fn(&mut Self) -> Parsed) -> Parsed {
        let rest = self.parse_rest(target)?;
        if self.at(T::Comma) { self.misplaced_rest(rest) } else { Ok(rest) }
    }

    fn misplaced_rest(&mut self, rest: NodeId) -> Parsed {
        self.fail_at(rest, "A rest element must be the last, with no comma after it.")
    }

    fn parse_binding_with_default(&mut self) -> Parsed {
        let start = self.token.start;
        let target = self.parse_binding()?;
        self.parse_default(start, target)
    }

    fn parse_array_pattern(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let (elements, _) = self.comma_list(T::CloseBracket, |this| match this.token.kind {
            T::Comma => Ok(NodeId::NONE),
            _ if this.options.flow => this.parse_flow_pattern_element(),
            T::Ellipsis => this.parse_last_rest(Self::parse_binding),
            _ => this.parse_binding_with_default(),
        })?;
        Ok(self.finish(start, ArrayPattern { elements }))
    }

    /// In Flow, an element may have a type: `[a: string]`.
    fn parse_flow_pattern_element(&mut self) -> Parsed {
        let start = self.token.start;
        let is_rest = self.at(T::Ellipsis);
        let target = if is_rest { self.parse_rest(Self::parse_binding)? } else { self.parse_binding()? };
        self.parse_parameter_type(target)?;
        match is_rest {
            true if self.at(T::Comma) => self.misplaced_rest(target),
            true => Ok(target),
            false => self.parse_default(start, target),
        }
    }

    fn parse_object_pattern(&mut self) -> Parsed {
        let start = self.token.start;
        self.bump();
        let (properties, _) = self.comma_list(T::CloseBrace, |this| {
            let first = this.token;
            if first.kind == T::Ellipsis {
                return this.parse_last_rest(Self::parse_identifier);
            }
            let (key, flags) = this.parse_key(false)?;
            if !this.eat(T::Colon) {
                return this.parse_shorthand(first, key);
            }
            let value = this.parse_binding_with_default()?;
            Ok(this.finish(first.start, ObjectProperty { key, value }.flags(flags)))
        })?;
        Ok(self.finish(start, ObjectPattern { properties }))
    }

    /// Turns the expression before `=`, `in` or `of` into a pattern, in place.
    #[inline]
    pub(crate) fn reinterpret_as_target(&mut self, node: NodeId) -> Parsed {
        match self.tree.kind(node) {
            Kind::ObjectExpression | Kind::ArrayExpression => self.reinterpret(node, Role::Target),
            kind if kind.is_type_wrapper()
                && kind != Kind::TSNonNullExpression
                && !self.tree.has(node, Flags::PARENTHESIZED)
                && self.at(T::Assign) =>
            {
                self.fail_at(node, "A cast that is assigned to needs parentheses.")
            }
            _ => self.check_whole_target(node),
        }
    }

    /// A target that is not part of a pattern. Annex B lets sloppy code have a call there, which throws when it is run.
    pub(crate) fn check_whole_target(&mut self, node: NodeId) -> Parsed {
        let inner =
            if self.tree.kind(node) == Kind::ParenthesizedExpression { self.tree.expression(node) } else { node };
        let is_legacy = !self.is(Context::STRICT)
            && !self.options.no_annex_b
            && !matches!(self.kind(), T::AndAssign | T::OrAssign | T::NullishAssign);
        if self.tree.kind(inner) == Kind::CallExpression && is_legacy {
            Ok(node)
        } else {
            self.check_simple_target(node)
        }
    }

    /// Turns an expression before `=>` into a parameter, in place.
    #[inline]
    pub(crate) fn reinterpret_as_parameter(&mut self, node: NodeId) -> Parsed {
        if self.is_bare(node, Kind::Identifier) { Ok(node) } else { self.reinterpret_element(node, Role::Parameter) }
    }

    /// A variable or member, as `+=` and `++` need.
    pub(crate) fn check_simple_target(&mut self, node: NodeId) -> Parsed {
        match self.tree.kind(node) {
            Kind::Identifier
                if self.is(Context::STRICT) && matches!(self.tree.name(node), names::EVAL | names::ARGUMENTS) =>
            {
                self.fail_at(node, format!("Strict code cannot assign to `{}`.", self.tree.name_text(node)))
            }
            Kind::Identifier | Kind::MemberExpression => Ok(node),
            kind if kind == Kind::ParenthesizedExpression
                || kind.is_type_wrapper() && kind != Kind::TSInstantiationExpression =>
            {
                self.check_simple_target(self.tree.expression(node)).and(Ok(node))
            }
            _ => self.fail_at(node, "This cannot be assigned to."),
        }
    }

    /// An element of an array, the value of a property, or a parameter: a target that may have a default or be a rest.
    fn reinterpret_element(&mut self, node: NodeId, role: Role) -> Parsed {
        let (kind, target) = match self.tree.kind(node) {
            _ if self.tree.has(node, Flags::PARENTHESIZED | Flags::CAST) => return self.reinterpret(node, role),
            Kind::AssignmentExpression if self.tree.op(node) != Op::Assign => return self.reinterpret(node, role),
            Kind::AssignmentExpression | Kind::AssignmentPattern => (Kind::AssignmentPattern, self.tree.left(node)),
            Kind::SpreadElement | Kind::RestElement => (Kind::RestElement, self.tree.argument(node)),
            _ => return self.reinterpret(node, role),
        };
        // The left of `=` is a target already.
        if role == Role::Parameter || !self.tree.kind(target).is_destructuring() {
            self.reinterpret(target, role)?;
        }
        self.tree.set_kind(node, kind);
        Ok(node)
    }

    fn reinterpret(&mut self, node: NodeId, role: Role) -> Parsed {
        let is_bare = !self.tree.has(node, Flags::PARENTHESIZED | Flags::CAST);
        let (kind, field) = match self.tree.kind(node) {
            Kind::ObjectExpression | Kind::ObjectPattern if is_bare => (Kind::ObjectPattern, Field::Properties),
            Kind::ArrayExpression | Kind::ArrayPattern if is_bare => (Kind::ArrayPattern, Field::Elements),
            _ if role == Role::Target => return self.check_simple_target(node),
            Kind::Identifier if is_bare => return Ok(node),
            _ => return self.fail_at(node, "This cannot be a parameter."),
        };
        let count = self.tree.child_list(node, field).len();
        for index in 0..count {
            let part = self.tree.child_list(node, field)[index];
            match self.tree.kind(part) {
                Kind::Missing => continue,
                Kind::ObjectProperty => {
                    self.reinterpret_element(self.tree.value(part), role)?;
                    self.tree.set_kind(part, Kind::ObjectProperty);
                }
                _ => _ = self.reinterpret_element(part, role)?,
            }
            if self.tree.kind(part) == Kind::RestElement {
                if index + 1 < count || self.tree.has(node, Flags::TRAILING_COMMA) {
                    return self.misplaced_rest(part);
                }
                if kind == Kind::ObjectPattern && self.tree.kind(self.tree.argument(part)).is_destructuring() {
                    return self.fail_at(part, "The rest of an object cannot be a pattern.");
                }
            }
        }
        // Only parameters can have types, and an array has no other reason to be listed.
        if !self.pattern_only.is_empty() && (kind == Kind::ObjectPattern || role == Role::Parameter) {
            self.accept_as_pattern(self.tree.span(node));
        }
        self.tree.set_kind(node, kind);
        Ok(node)
    }
}
