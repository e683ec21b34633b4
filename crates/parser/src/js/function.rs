//! Functions, and what methods and arrows share with them: parameters, bodies and their early errors.

use shinar_ast::node::*;
use shinar_ast::{Features, Flags, List, NodeId, Op, Shape, Span, names};

use crate::Decorators;
use crate::declarations::{Declared, ScopeKind};
use crate::lexer::TokenKind as T;
use crate::parser::{Context, Parsed, Parser};

/// All of a function between its name and its body.
#[derive(Clone, Copy, Default)]
pub(crate) struct Signature {
    pub params: List,
    pub flags: Flags,
    pub type_parameters: NodeId,
    pub return_type: NodeId,
    pub predicate: NodeId,
}

/// Whose parameters are being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Parameters {
    /// Those of a plain function, which sloppy code may repeat.
    Function,
    Method,
    Constructor,
    Arrow,
    /// Those of a function type.
    Type,
}

impl Parser<'_> {
    /// From `function`.
    pub(crate) fn parse_function_declaration(&mut self, start: u32, flags: Flags, needs_name: bool) -> Parsed {
        let flags = flags | self.parse_function_keyword();
        let id = if needs_name || self.at(T::Identifier) { self.parse_identifier()? } else { NodeId::NONE };
        let (signature, body) =
            self.parse_function_rest(id, flags, Parameters::Function, Context::empty(), self.options.typescript)?;
        let Signature { params, flags, .. } = signature;
        let node = if body.is_some() {
            if id.is_some() {
                self.declare_function(id, flags)?;
            }
            self.finish(start, FunctionDeclaration { id, params, body }.flags(flags))
        } else {
            if id.is_some() {
                self.declare(id, Declared::MERGING)?;
            }
            self.finish(start, TSDeclareFunction { id, params }.flags(flags))
        };
        Ok(self.with_signature(node, &signature))
    }

    /// From `function`.
    pub(crate) fn parse_function_expression(&mut self, start: u32, flags: Flags) -> Parsed {
        let flags = flags | self.parse_function_keyword();
        let mut id = NodeId::NONE;
        if self.at(T::Identifier) {
            let outer_await = self.last_await_name;
            id = self.in_context(self.function_context(flags, Context::empty()), Self::parse_identifier)?;
            self.last_await_name = outer_await;
            self.note_binding(id);
        }
        let (signature, body) = self.parse_function_rest(id, flags, Parameters::Function, Context::empty(), false)?;
        let node = self.finish(start, FunctionExpression { id, params: signature.params, body }.flags(signature.flags));
        Ok(self.with_signature(node, &signature))
    }

    fn parse_function_keyword(&mut self) -> Flags {
        self.bump();
        if self.eat(T::Star) { Flags::GENERATOR } else { Flags::empty() }
    }

    #[inline]
    pub(crate) fn with_signature(&mut self, function: NodeId, signature: &Signature) -> NodeId {
        if !self.options.drop_types && self.has_types() {
            self.tree.set_type_parameters(function, signature.type_parameters);
            self.tree.set_return_type(function, signature.return_type);
            self.tree.set_predicate(function, signature.predicate);
        }
        function
    }

    pub(crate) fn function_context(&self, flags: Flags, extra: Context) -> Context {
        let mut context =
            self.context & (Context::STRICT | Context::AMBIENT) | Context::RETURN | Context::NEW_TARGET | extra;
        context.set(Context::AWAIT, flags.contains(Flags::ASYNC));
        context.set(Context::YIELD, flags.contains(Flags::GENERATOR));
        context
    }

    /// Runs a rule for code that labels do not reach into, and whose `await`s are its own.
    #[inline(always)]
    pub(crate) fn in_function<Value>(
        &mut self,
        context: Context,
        rule: impl FnOnce(&mut Self) -> Parsed<Value>,
    ) -> Parsed<Value> {
        let outer = (std::mem::replace(&mut self.first_label, self.labels.len()), self.last_await_name);
        let value = self.in_context(context, |this| this.in_scope(ScopeKind::Function, rule))?;
        (self.first_label, self.last_await_name) = outer;
        Ok(value)
    }

    /// The signature and body of a function or method. An overload has no body.
    pub(crate) fn parse_function_rest(
        &mut self,
        id: NodeId,
        flags: Flags,
        owner: Parameters,
        extra: Context,
        may_be_overload: bool,
    ) -> Parsed<(Signature, NodeId)> {
        self.in_function(self.function_context(flags, extra), |this| {
            let mut signature = this.parse_signature(owner)?;
            signature.flags |= flags;
            if this.at(T::Colon) && this.has_types() {
                (signature.return_type, signature.predicate) = this.parse_return_type(false)?;
            }
            if may_be_overload && !this.at(T::OpenBrace) {
                this.semicolon()?;
                return Ok((signature, NodeId::NONE));
            }
            if this.is(Context::AMBIENT) && owner == Parameters::Function {
                return this.fail_here("A function that is only declared cannot have a body.");
            }
            Ok((signature, this.parse_function_body(id, signature.params, owner)?))
        })
    }

    /// Type parameters and parameters.
    pub(crate) fn parse_signature(&mut self, owner: Parameters) -> Parsed<Signature> {
        let mut signature =
            Signature { type_parameters: self.parse_function_type_parameters()?, ..Signature::default() };
        self.expect(T::OpenParen)?;
        if owner != Parameters::Type {
            self.drop_this_parameter()?;
        }
        let (params, ends_in_comma) = self.comma_list(T::CloseParen, |this| this.parse_parameter(owner))?;
        if self.options.flow {
            self.check_this_parameter(params, owner)?;
        }
        signature.params = params;
        signature.flags.set(Flags::TRAILING_COMMA, ends_in_comma);
        Ok(signature)
    }

    #[inline]
    fn parse_parameter(&mut self, owner: Parameters) -> Parsed {
        if self.at(T::Ellipsis) {
            let rest = self.parse_rest(Self::parse_binding)?;
            self.parse_parameter_type(rest)?;
            // A declaration may have a comma even here.
            let is_last = self.at(T::CloseParen) || self.is(Context::AMBIENT) && self.peek().kind == T::CloseParen;
            if !is_last {
                return self.fail_at(rest, "A rest parameter must be the last, with no comma after it.");
            }
            return Ok(rest);
        }
        let start = self.token.start;
        if self.at(T::At) && self.options.decorators == Decorators::Standard {
            return self.fail_here("Only legacy decorators can decorate a parameter.");
        }
        let decorators = self.parse_decorators()?;
        let modifiers = if self.options.typescript { self.parse_parameter_modifiers(owner)? } else { Flags::empty() };
        let target =
            if self.at(T::This) && self.has_types() { self.parse_this_parameter() } else { self.parse_binding()? };
        let target_start = self.start_of(target);
        self.parse_parameter_type(target)?;
        let parameter = self.parse_default(target_start, target)?;
        if !modifiers.is_empty() {
            return self.finish_parameter_property(start, parameter, modifiers, decorators);
        }
        if decorators != List::EMPTY {
            self.tree.set_child_list(parameter, Field::Decorators, decorators);
            self.move_start(parameter, start);
        }
        Ok(parameter)
    }

    /// From `=>`.
    pub(crate) fn parse_arrow_body(&mut self, start: u32, signature: Signature) -> Parsed {
        if self.token.is_after_newline() {
            return self.fail_here("`=>` must be on the same line as the parameters.");
        }
        self.bump();
        let Signature { params, flags, .. } = signature;
        let inherited =
            Context::STRICT | Context::AMBIENT | Context::NEW_TARGET | Context::SUPER_PROPERTY | Context::SUPER_CALL;
        let mut context = self.context & inherited | Context::RETURN;
        context.set(Context::AWAIT, flags.contains(Flags::ASYNC));
        let body = if self.at(T::OpenBrace) {
            self.in_function(context, |this| this.parse_function_body(NodeId::NONE, params, Parameters::Arrow))?
        } else {
            self.in_function(context | self.context & (Context::NO_IN | Context::CONSEQUENT), |this| {
                this.declare_parameters(params, Parameters::Arrow)?;
                this.parse_assignment()
            })?
        };
        let node = self.finish(start, ArrowFunctionExpression { params, body }.flags(flags));
        Ok(self.with_signature(node, &signature))
    }

    pub(crate) fn parse_function_body(&mut self, id: NodeId, params: List, owner: Parameters) -> Parsed {
        let start = self.token.start;
        self.expect(T::OpenBrace)?;
        let (directives, use_strict) = self.parse_directives()?;
        if let Some(directive) = use_strict.filter(|_| !self.are_simple(params)) {
            return self
                .fail(directive, "A function with default, rest or pattern parameters cannot have \"use strict\".");
        }
        if id.is_some() && self.tree.name(id).is_restricted() {
            self.check_binding_name(id)?;
        }
        self.declare_parameters(params, owner)?;
        let statements = self.parse_statements_through_brace()?;
        Ok(self.finish(start, BlockStatement { directives, statements }))
    }

    fn are_simple(&self, params: List) -> bool {
        let is_simple = |&param: &NodeId| {
            self.tree.kind(self.tree.parameter_if_any(param).get().unwrap_or(param)) == Kind::Identifier
        };
        self.tree.items(params).iter().all(is_simple)
    }

    #[inline]
    fn declare_parameters(&mut self, params: List, owner: Parameters) -> Parsed<()> {
        let is_unique = self.is(Context::STRICT) || owner != Parameters::Function || !self.are_simple(params);
        for index in 0..self.tree.items(params).len() {
            let parameter = self.tree.items(params)[index];
            if self.tree.contains(parameter, Features::AWAIT | Features::YIELD) {
                return self.fail_at(parameter, "A parameter cannot use `await` or `yield`.");
            }
            let kind = self.tree.kind(parameter);
            if self.tree.has(parameter, Flags::OPTIONAL)
                && (kind.is_destructuring() || kind == Kind::RestElement && self.options.typescript)
            {
                return self.fail_at(parameter, "In a function that has a body, only a name can be optional.");
            }
            self.declare_pattern(parameter, Declared::VAR, is_unique)?;
        }
        Ok(())
    }

    /// A getter has no parameter, and a setter exactly one.
    pub(crate) fn check_accessor(&mut self, op: Op, params: List, at: Span) -> Parsed<()> {
        if !matches!(op, Op::Get | Op::Set) {
            return Ok(());
        }
        let params = self.tree.items(params);
        let has_this = params.first().is_some_and(|&first| self.tree.name_if_any(first) == names::THIS);
        match (op, &params[usize::from(has_this)..]) {
            (Op::Get, []) => Ok(()),
            (Op::Get, _) => self.fail(at, "A getter cannot have parameters."),
            (_, &[only]) if self.tree.kind(only) != Kind::RestElement => Ok(()),
            _ => self.fail(at, "A setter must have exactly one parameter, which is not a rest."),
        }
    }
}
