//! The words before a class member or a parameter, and which of them go together.

use shinar_ast::node::*;
use shinar_ast::{Flags, List, Name, NodeId, Op, Shape, Span, names};

use crate::js::Parameters;
use crate::lexer::TokenKind as T;
use crate::parser::{Parsed, Parser};

/// The modifiers that change nothing at run time, and that no transform needs to see.
const ERASABLE: Flags = Flags::ACCESSIBILITY.union(Flags::READONLY).union(Flags::OVERRIDE);

fn modifier(word: Name) -> Flags {
    match word {
        names::STATIC => Flags::STATIC,
        names::PUBLIC => Flags::PUBLIC,
        names::PRIVATE => Flags::PRIVATE,
        names::PROTECTED => Flags::PROTECTED,
        names::READONLY => Flags::READONLY,
        names::OVERRIDE => Flags::OVERRIDE,
        names::ABSTRACT => Flags::ABSTRACT,
        names::DECLARE => Flags::DECLARE,
        names::CONST => Flags::CONST,
        names::IN => Flags::IN,
        names::OUT => Flags::OUT,
        _ => Flags::empty(),
    }
}

/// The modifiers that must not come before `flag`.
fn forbidden_before(flag: Flags) -> Flags {
    match flag {
        Flags::STATIC => Flags::READONLY | Flags::OVERRIDE | Flags::ABSTRACT,
        Flags::OVERRIDE => Flags::READONLY | Flags::DECLARE,
        Flags::ABSTRACT => Flags::OVERRIDE | Flags::STATIC,
        Flags::DECLARE => Flags::OVERRIDE,
        Flags::IN => Flags::OUT,
        _ if Flags::ACCESSIBILITY.contains(flag) => ERASABLE | Flags::STATIC,
        _ => Flags::empty(),
    }
}

impl Parser<'_> {
    /// Reads the modifiers that are among `allowed`, and erases those among `erased` if types are dropped.
    #[inline]
    pub(crate) fn parse_modifiers(&mut self, allowed: Flags, erased: Flags) -> Parsed<Flags> {
        let mut found = Flags::empty();
        loop {
            let flag = modifier(self.token.name) & allowed;
            if flag.is_empty() || flag == Flags::STATIC && found.contains(flag) || !self.at_modifier(flag) {
                return Ok(found);
            }
            if found.intersects(flag | forbidden_before(flag)) || self.options.flow && found.contains(Flags::STATIC) {
                return self.fail_here(format!(
                    "`{}` is repeated, or cannot come after the modifiers before it.",
                    self.tree.names.text(self.token.name)
                ));
            }
            found |= flag;
            let start = self.token.start;
            self.bump();
            if self.options.drop_types && erased.contains(flag) {
                self.tree.erased.push(Span::new(start, self.token.start));
            }
        }
    }

    /// Whether the current word modifies what follows, and is not itself the name.
    fn at_modifier(&mut self, flag: Flags) -> bool {
        let is_word = self.at_word(self.token.name) || matches!(self.token.kind, T::Const | T::In);
        let next = self.peek();
        let can_follow = next.kind.is_literal_key() && !(next.kind == T::Extends && flag == Flags::OUT)
            || matches!(next.kind, T::OpenBracket | T::OpenBrace | T::Star | T::Ellipsis | T::PrivateName)
            || self.options.flow && matches!(next.kind, T::Plus | T::Minus);
        is_word && can_follow && (flag == Flags::STATIC || self.options.flow || !next.is_after_newline())
    }

    pub(crate) fn parse_member_modifiers(&mut self) -> Parsed<Flags> {
        let mut typed = if self.options.typescript { ERASABLE | Flags::ABSTRACT } else { Flags::empty() };
        typed.set(Flags::DECLARE, self.has_types());
        self.parse_modifiers(Flags::STATIC | typed, ERASABLE)
    }

    /// The modifiers that a node is to have.
    pub(crate) fn kept_modifiers(&self, modifiers: Flags) -> Flags {
        if self.options.drop_types { modifiers - ERASABLE } else { modifiers }
    }

    pub(crate) fn at_abstract_class(&mut self) -> bool {
        self.options.typescript && self.at_word(names::ABSTRACT) && {
            let next = self.peek();
            next.kind == T::Class && !next.is_after_newline()
        }
    }

    pub(crate) fn parse_abstract(&mut self) -> Flags {
        self.bump();
        Flags::ABSTRACT
    }

    #[inline]
    pub(crate) fn parse_parameter_modifiers(&mut self, owner: Parameters) -> Parsed<Flags> {
        let first = self.token.span();
        let modifiers = self.parse_modifiers(ERASABLE, Flags::empty())?;
        if !modifiers.is_empty() && owner != Parameters::Constructor {
            return self.fail(first, "Only the parameters of a constructor can have modifiers.");
        }
        Ok(modifiers)
    }

    pub(crate) fn finish_parameter_property(
        &mut self,
        start: u32,
        parameter: NodeId,
        modifiers: Flags,
        decorators: List,
    ) -> Parsed {
        if self.tree.kind(self.tree.left_if_any(parameter).get().unwrap_or(parameter)) != Kind::Identifier {
            return self.fail_at(parameter, "A parameter with modifiers cannot be a pattern.");
        }
        let property = self.finish(start, TSParameterProperty { parameter }.flags(modifiers));
        self.tree.set_child_list(property, Field::Decorators, decorators);
        Ok(property)
    }

    pub(crate) fn check_member_modifiers(&mut self, member: NodeId, modifiers: Flags) -> Parsed<()> {
        let has = |flags| modifiers.intersects(flags);
        let (kind, op) = (self.tree.kind(member), self.tree.op(member));
        let is_private = self.tree.kind(self.tree.key(member)) == Kind::PrivateName;
        let has_code = self.tree.body_if_any(member).is_some() || self.tree.value_if_any(member).is_some();
        let complaint = match () {
            () if has(Flags::ABSTRACT) && !self.class_scope().is_abstract => {
                "Only an abstract class can have abstract members."
            }
            () if has(Flags::ABSTRACT) && has_code && kind != Kind::ClassAccessorProperty => {
                "An abstract member cannot have a body or a value."
            }
            () if has(Flags::OVERRIDE) && !self.class_scope().is_derived => {
                "`override` needs a class that extends another."
            }
            () if has(Flags::OVERRIDE) && op == Op::Constructor => "A constructor cannot be marked `override`.",
            () if has(Flags::ABSTRACT | Flags::ACCESSIBILITY) && is_private && kind != Kind::ClassAccessorProperty => {
                "A private name cannot be abstract or have an accessibility."
            }
            () if has(Flags::DECLARE | Flags::READONLY) && !kind.is_class_field() => {
                "A method cannot be marked `declare` or `readonly`."
            }
            () if op == Op::Constructor && self.tree.type_parameters(member).is_some() => {
                "A constructor cannot have type parameters."
            }
            () if kind == Kind::ClassAccessorProperty && self.tree.has(member, Flags::OPTIONAL) => {
                "An `accessor` field cannot be optional."
            }
            () => return Ok(()),
        };
        self.fail_at(self.tree.key(member), complaint)
    }
}
