//! Classes, their members, and the early errors about private names.

use rustc_hash::FxHashMap;
use shinar_ast::node::*;
use shinar_ast::{Features, Flags, List, Name, NodeId, Op, Shape, Span, names};

use super::Parameters;
use super::object::MemberHead;
use crate::declarations::Declared;
use crate::lexer::TokenKind as T;
use crate::parser::{Context, Parsed, Parser};

/// What is known of a class whose body is being read.
#[derive(Default)]
pub(crate) struct ClassScope {
    pub is_derived: bool,
    pub is_abstract: bool,
    has_constructor: bool,
    /// Each private name, with the accessor that may still be added to it and whether that must be static.
    private_names: FxHashMap<Name, (Op, bool)>,
    /// Uses that were not yet declared where they stood.
    open_uses: Vec<(Name, Span)>,
}

/// What comes before the key of a member.
#[derive(Clone, Copy)]
pub(crate) struct MemberPrefix {
    pub start: u32,
    pub decorators: List,
    pub modifiers: Flags,
}

impl Parser<'_> {
    /// From `class`.
    pub(crate) fn parse_class_declaration(
        &mut self,
        start: u32,
        decorators: List,
        flags: Flags,
        needs_name: bool,
    ) -> Parsed {
        let class = self.parse_class(start, decorators, flags, needs_name)?;
        if let Some(id) = self.tree.id(class).get() {
            self.declare(id, if self.is(Context::AMBIENT) { Declared::MERGING } else { Declared::CLASS })?;
        }
        Ok(class)
    }

    pub(crate) fn parse_class_expression(&mut self) -> Parsed {
        let start = self.token.start;
        let decorators = self.parse_decorators()?;
        let class = self.parse_class(start, decorators, Flags::empty(), false)?;
        self.tree.set_kind(class, Kind::ClassExpression);
        self.note_binding(self.tree.id(class));
        Ok(class)
    }

    fn parse_class(&mut self, start: u32, decorators: List, flags: Flags, needs_name: bool) -> Parsed {
        self.expect(T::Class)?;
        self.in_context((self.context - Context::UNBRACKETED) | Context::STRICT, |this| {
            let has_name =
                needs_name || this.at(T::Identifier) && !(this.has_types() && this.at_word(names::IMPLEMENTS));
            let id = if has_name { this.parse_identifier()? } else { NodeId::NONE };
            if has_name {
                this.check_binding_name(id)?;
            }
            let type_parameters = this.parse_class_type_parameters()?;
            let super_class = if this.eat(T::Extends) { this.parse_left_hand_side()? } else { NodeId::NONE };
            let (super_class, super_type_parameters, implements) = this.parse_heritage_types(super_class)?;
            let scope = ClassScope {
                is_derived: super_class.is_some(),
                is_abstract: flags.contains(Flags::ABSTRACT),
                ..ClassScope::default()
            };
            let body = this.parse_class_body(scope)?;
            let class =
                this.finish(start, ClassDeclaration { id, super_class, body }.flags(this.kept_modifiers(flags)));
            this.tree.set_child_list(class, Field::Decorators, decorators);
            this.tree.set_type_parameters(class, type_parameters);
            this.tree.set_super_type_parameters(class, super_type_parameters);
            this.tree.set_child_list(class, Field::Implements, implements);
            Ok(class)
        })
    }

    fn parse_class_body(&mut self, scope: ClassScope) -> Parsed {
        let (start, len) = (self.token.start, self.scratch.len());
        self.expect(T::OpenBrace)?;
        self.classes.push(scope);
        while !self.eat(T::CloseBrace) {
            if !self.eat(T::Semicolon) {
                let member = self.nested(Self::parse_class_member)?;
                self.scratch.push(member);
            }
        }
        if let Some(ClassScope { private_names, open_uses, .. }) = self.classes.pop() {
            for (name, span) in open_uses.into_iter().filter(|(name, _)| !private_names.contains_key(name)) {
                self.use_private_name(name, span)?;
            }
        }
        let members = self.take_list(len);
        Ok(self.finish(start, ClassBody { members }))
    }

    pub(crate) fn class_scope(&mut self) -> &mut ClassScope {
        self.classes.last_mut().expect("members are only read inside a class")
    }

    fn parse_class_member(&mut self) -> Parsed {
        let start = self.token.start;
        let decorators = self.parse_decorators()?;
        let prefix = MemberPrefix { start, decorators, modifiers: self.parse_member_modifiers()? };
        if prefix.modifiers.contains(Flags::STATIC) && self.at(T::OpenBrace) {
            return self.parse_static_block(prefix);
        }
        if self.options.typescript && self.at_index_signature() {
            return self.parse_class_index_signature(prefix);
        }

        let is_accessor = self.at_auto_accessor();
        if is_accessor {
            if !self.options.auto_accessors {
                return self.not_enabled("`accessor`", "@babel/plugin-proposal-decorators");
            }
            self.bump();
        }
        let variance = if self.options.flow && (matches!(self.kind(), T::Plus | T::Minus) || self.at_variance_word()) {
            Some(self.type_syntax_from(self.token.start, Self::parse_variance)?)
        } else {
            None
        };
        let mut head = self.parse_member_head(true)?;
        if self.options.typescript {
            head.flags |= self.parse_optional_mark();
        }
        let is_public = !head.flags.contains(Flags::COMPUTED);
        if is_public && prefix.modifiers.contains(Flags::STATIC) && self.is_key(head.key, names::PROTOTYPE) {
            return self.fail_at(head.key, "A class cannot have a static member named `prototype`.");
        }
        let is_method = head.op != Op::None || matches!(self.token.kind, T::OpenParen | T::Less);
        let member = match is_method {
            true if is_accessor => return self.fail_at(head.key, "`accessor` can only be used on a field."),
            true if self.options.flow && (variance.is_some() || prefix.modifiers.contains(Flags::DECLARE)) => {
                return self.fail_at(head.key, "A method cannot have a variance or `declare`.");
            }
            true => self.parse_class_method(prefix, head)?,
            false => self.parse_field(prefix, head, is_accessor)?,
        };
        self.tree.set_child_list(member, Field::Decorators, decorators);
        self.tree.set_variance(member, variance.unwrap_or_default());
        if self.options.typescript {
            self.check_member_modifiers(member, prefix.modifiers)?;
        }
        if self.tree.kind(self.tree.key(member)) == Kind::PrivateName {
            self.declare_private_name(member)?;
        }
        Ok(member)
    }

    fn at_auto_accessor(&mut self) -> bool {
        self.at_word(names::ACCESSOR) && {
            let next = self.peek();
            !next.is_after_newline()
                && (next.kind.is_literal_key() || matches!(next.kind, T::OpenBracket | T::PrivateName))
        }
    }

    fn parse_static_block(&mut self, prefix: MemberPrefix) -> Parsed {
        if prefix.decorators != List::EMPTY || prefix.modifiers != Flags::STATIC {
            return self.fail_here("A static block cannot have decorators or modifiers.");
        }
        self.bump();
        let statements = self.in_initializer(Context::STATIC_BLOCK, Self::parse_statements_through_brace)?;
        for index in 0..self.tree.items(statements).len() {
            self.check_no_arguments(self.tree.items(statements)[index])?;
        }
        Ok(self.finish(prefix.start, StaticBlock { statements }))
    }

    /// Runs a rule for the value of a field, or a static block.
    fn in_initializer<Value>(&mut self, extra: Context, rule: fn(&mut Self) -> Parsed<Value>) -> Parsed<Value> {
        self.in_function(
            self.context & Context::AMBIENT | Context::STRICT | Context::NEW_TARGET | Context::SUPER_PROPERTY | extra,
            rule,
        )
    }

    fn check_no_arguments(&mut self, code: NodeId) -> Parsed<()> {
        let is_arguments = |node| self.tree.kind(node) == Kind::Identifier && self.tree.name(node) == names::ARGUMENTS;
        match self.tree.find_all(code, Features::ARGUMENTS, is_arguments).first() {
            Some(&found) => self.fail_at(found, "A class field or static block has no `arguments`."),
            None => Ok(()),
        }
    }

    fn parse_class_method(&mut self, prefix: MemberPrefix, head: MemberHead) -> Parsed {
        let MemberHead { key, flags, mut op } = head;
        let flags = flags | self.kept_modifiers(prefix.modifiers);
        let mut context = Context::SUPER_PROPERTY;
        if !flags.intersects(Flags::COMPUTED | Flags::STATIC) && self.is_key(key, names::CONSTRUCTOR) {
            if op != Op::None || prefix.decorators != List::EMPTY {
                return self.fail_at(key, "A constructor cannot be an accessor, a generator, async or decorated.");
            }
            op = Op::Constructor;
            context.set(Context::SUPER_CALL, self.class_scope().is_derived);
            if std::mem::replace(&mut self.class_scope().has_constructor, true) && !self.options.typescript {
                return self.fail_at(key, "A class can only have one constructor.");
            }
        } else if op == Op::None {
            op = Op::Method;
        }
        let owner = if op == Op::Constructor { Parameters::Constructor } else { Parameters::Method };
        let (signature, body) =
            self.parse_function_rest(NodeId::NONE, flags, owner, context, self.options.typescript)?;
        let (params, flags) = (signature.params, signature.flags);
        self.check_accessor(op, params, self.tree.span(key))?;
        let method = match self.tree.kind(key) {
            _ if body.is_none() => self.finish(prefix.start, TSDeclareMethod { key, params }.flags(flags).op(op)),
            Kind::PrivateName => {
                self.finish(prefix.start, ClassPrivateMethod { key, params, body }.flags(flags).op(op))
            }
            _ => self.finish(prefix.start, ClassMethod { key, params, body }.flags(flags).op(op)),
        };
        Ok(self.with_signature(method, &signature))
    }

    fn parse_field(&mut self, prefix: MemberPrefix, head: MemberHead, is_accessor: bool) -> Parsed {
        let MemberHead { key, mut flags, .. } = head;
        if !flags.contains(Flags::COMPUTED) && self.is_key(key, names::CONSTRUCTOR) {
            return self.fail_at(key, "A class cannot have a field named `constructor`.");
        }
        flags |= self.kept_modifiers(prefix.modifiers);
        if self.options.typescript
            && !flags.contains(Flags::OPTIONAL)
            && !self.token.is_after_newline()
            && self.eat(T::Bang)
        {
            flags |= Flags::DEFINITE;
        }
        let type_annotation = self.parse_optional_annotation()?;
        let value = if self.eat(T::Assign) {
            self.in_initializer(Context::empty(), Self::parse_assignment)?
        } else {
            NodeId::NONE
        };
        self.check_no_arguments(value)?;
        if value.is_some() && (self.is(Context::AMBIENT) || flags.contains(Flags::DECLARE)) {
            self.check_ambient_initializer(
                value,
                prefix.modifiers.contains(Flags::READONLY) && type_annotation.is_none(),
            )?;
        }
        let lacks_semicolon = !self.at(T::Semicolon);
        self.semicolon()?;
        let field = match self.tree.kind(key) {
            _ if is_accessor => self.finish(prefix.start, ClassAccessorProperty { key, value }.flags(flags)),
            Kind::PrivateName => self.finish(prefix.start, ClassPrivateProperty { key, value }.flags(flags)),
            _ => self.finish(prefix.start, ClassProperty { key, value }.flags(flags)),
        };
        self.tree.set_type_annotation(field, type_annotation);
        if lacks_semicolon && self.options.drop_types {
            // A dropped type or modifier may be all that keeps this field apart from the next member.
            self.tree.mark_changed(field);
        }
        Ok(field)
    }

    fn declare_private_name(&mut self, member: NodeId) -> Parsed<()> {
        let key = self.tree.key(member);
        let (name, op, is_static) =
            (self.tree.name(self.tree.id(key)), self.tree.op(member), self.tree.has(member, Flags::STATIC));
        if name == names::CONSTRUCTOR {
            return self.fail_at(key, "A private member cannot be named `#constructor`.");
        }
        if self.tree.kind(member) == Kind::TSDeclareMethod {
            return Ok(());
        }
        let partner = match op {
            Op::Get => Op::Set,
            Op::Set => Op::Get,
            _ => Op::None,
        };
        let private_names = &mut self.class_scope().private_names;
        match private_names.insert(name, (partner, is_static)) {
            None => {}
            Some(wanted) if partner != Op::None && wanted == (op, is_static) => {
                _ = private_names.insert(name, (Op::None, is_static))
            }
            Some(_) => {
                return self.fail_at(key, format!("`#{}` has already been declared.", self.tree.names.text(name)));
            }
        }
        Ok(())
    }

    pub(crate) fn parse_private_use(&mut self) -> Parsed {
        self.use_private_name(self.token.name, self.token.span())?;
        Ok(self.parse_private_name())
    }

    fn use_private_name(&mut self, name: Name, span: Span) -> Parsed<()> {
        match self.classes.last_mut() {
            Some(class) if class.private_names.contains_key(&name) => {}
            Some(class) => class.open_uses.push((name, span)),
            None => {
                return self.fail(span, format!("No class around this declares `#{}`.", self.tree.names.text(name)));
            }
        }
        Ok(())
    }
}
