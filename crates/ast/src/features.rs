//! What a subtree contains, so that a pass can skip the subtrees that hold nothing for it.

use crate::tree::Node;
use crate::{Flags, Kind, Name, NodeId, Op, Tree, names};

bitflags::bitflags! {
    /// The syntax that occurs in a node or below it.
    ///
    /// A bit is never missing. It may be left over, because edits add bits to the ancestors but take none away.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Features: u64 {
        /// Set on every node, for a visitor that wants them all.
        const ANY = 1;
        /// The source text no longer spells this subtree, so the printer cannot copy it.
        const CHANGED = 1 << 1;

        // These stop at the function, class field or static block that they belong to.
        const THIS = 1 << 2;
        const ARGUMENTS = 1 << 3;
        const NEW_TARGET = 1 << 4;
        const SUPER = 1 << 5;
        // These stop at arrows too.
        /// `await`, `for await` and `await using`.
        const AWAIT = 1 << 6;
        const YIELD = 1 << 7;
        /// `return`, `break` and `continue`.
        const JUMP = 1 << 8;
        const VAR = 1 << 9;
        const IN_OPERATOR = 1 << 10;

        const TYPES = 1 << 11;
        const JSX = 1 << 12;
        /// Import and export declarations.
        const MODULE = 1 << 13;
        /// `import()` and `import.meta`.
        const DYNAMIC_IMPORT = 1 << 14;
        /// Any function, arrow or method.
        const FUNCTION = 1 << 15;
        const FUNCTION_DECLARATION = 1 << 16;
        /// An arrow, or a function or class without a name.
        const ANONYMOUS = 1 << 17;
        const ARROW = 1 << 18;
        const GENERATOR = 1 << 19;
        const ASYNC = 1 << 20;
        const CLASS = 1 << 21;
        /// A field, private method or static block.
        const CLASS_ELEMENT = 1 << 22;
        const PRIVATE_NAME = 1 << 23;
        /// A decorator or an `accessor` field.
        const DECORATOR = 1 << 24;
        /// `let` and `const`.
        const LEXICAL = 1 << 25;
        const USING = 1 << 26;
        /// Destructuring, a default value or a rest element.
        const PATTERN = 1 << 27;
        /// A spread element, in an array, a call or an object.
        const SPREAD = 1 << 28;
        const OBJECT_SPREAD = 1 << 29;
        const OBJECT = 1 << 30;
        /// A shorthand property, a computed key or a method of an object.
        const MODERN_PROPERTY = 1 << 31;
        const TEMPLATE = 1 << 32;
        const LOOP = 1 << 33;
        const FOR_OF = 1 << 34;
        const OPTIONAL_CHAIN = 1 << 35;
        const NULLISH = 1 << 36;
        const LOGICAL_ASSIGNMENT = 1 << 37;
        const EXPONENT = 1 << 38;
        const OPTIONAL_CATCH = 1 << 39;
        /// See [`Flags::MODERN_SPELLING`].
        const MODERN_SPELLING = 1 << 40;
        /// After the last argument or parameter.
        const TRAILING_COMMA = 1 << 41;
        const REGEXP = 1 << 42;
        const TYPEOF = 1 << 43;
        /// `super` or `new.target`, however many functions down.
        const META = 1 << 44;
        /// An enum or namespace of TypeScript.
        const ENUM_OR_NAMESPACE = 1 << 45;
        const OBJECT_REST = 1 << 46;
        /// A `with` statement or the name `eval`, which look variables up by name while the program runs.
        const DYNAMIC_SCOPE = 1 << 47;
        const FOR_AWAIT = 1 << 48;
        /// `in`, however many functions down. [`Features::IN_OPERATOR`] stops at the first.
        const NESTED_IN_OPERATOR = 1 << 49;
    }
}

impl Features {
    /// What an arrow takes from the function around it.
    pub const ENVIRONMENT: Self = Self::THIS.union(Self::ARGUMENTS).union(Self::NEW_TARGET).union(Self::SUPER);
    const OWNED_BY_ARROWS: Self =
        Self::AWAIT.union(Self::YIELD).union(Self::JUMP).union(Self::VAR).union(Self::IN_OPERATOR);

    #[inline(always)]
    fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }

    /// Those of these bits that a node of this kind takes from the field at `position`, which is not a rare one.
    #[inline(always)]
    pub(crate) fn passed_on_by(self, kind: Kind, position: usize) -> Self {
        let is_key = position == 0 && (kind.is_method() || kind.is_class_field());
        if is_key { self } else { self.difference(Self::owned_by(kind)) }
    }

    /// The bits that do not get out of the parameters, body or initializer of a node of this kind.
    #[inline(always)]
    pub(crate) const fn owned_by(kind: Kind) -> Self {
        match kind {
            Kind::ArrowFunctionExpression => Self::OWNED_BY_ARROWS,
            _ if kind.is_function() || kind.is_class_field() || matches!(kind, Kind::StaticBlock) => {
                Self::OWNED_BY_ARROWS.union(Self::ENVIRONMENT)
            }
            _ => Self::empty(),
        }
    }
}

const TYPE_MODIFIERS: Flags = Flags::DECLARE
    .union(Flags::ABSTRACT)
    .union(Flags::READONLY)
    .union(Flags::OVERRIDE)
    .union(Flags::DEFINITE)
    .union(Flags::ACCESSIBILITY)
    .union(Flags::OPTIONAL);

impl Tree {
    /// The bits that `child` gives to `parent`. Keys and decorators are evaluated outside the member that has them.
    #[inline]
    pub(crate) fn features_passed(&self, parent: NodeId, child: NodeId) -> Features {
        let owned = Features::owned_by(self.kind(parent));
        let outside = || child == self.key_if_any(parent) || self.kind(child) == Kind::Decorator;
        self.features(child).difference(owned.when(!owned.is_empty() && !outside()))
    }

    /// The bits that a node adds to those of its children, which it must have already. `kind` is the node's own. It is
    /// an argument so that, where a caller knows it as a constant, the compiler can drop the other arms of the `match`.
    #[inline(always)]
    pub(crate) fn own_features(&self, kind: Kind, node: &Node) -> Features {
        use {Features as F, Kind as K};
        let Node { features, flags, op, slots, .. } = *node;
        let flag = |flag: Flags, feature: F| feature.when(flags.intersects(flag));
        let typed = flag(TYPE_MODIFIERS, F::TYPES);
        let spelling = flag(Flags::MODERN_SPELLING, F::MODERN_SPELLING);
        let comma = flag(Flags::TRAILING_COMMA, F::TRAILING_COMMA);
        let function =
            F::FUNCTION | flag(Flags::ASYNC, F::ASYNC) | flag(Flags::GENERATOR, F::GENERATOR) | comma | typed;
        // The first slot is the `id` of a function or class, and the `param` of a catch clause.
        let first_is_missing = slots[0] == 0;
        let has_rest = || {
            let is_rest = |&item: &NodeId| matches!(self.kind(item), K::SpreadElement | K::RestElement);
            features.intersects(F::SPREAD | F::PATTERN) && self.items(crate::List(slots[0])).iter().any(is_rest)
        };

        F::ANY
            | match kind {
                K::Identifier => {
                    let is = |name| Name(slots[0]) == name;
                    F::ARGUMENTS.when(is(names::ARGUMENTS)) | F::DYNAMIC_SCOPE.when(is(names::EVAL)) | spelling | typed
                }
                K::IdentifierName | K::StringLiteral | K::DirectiveLiteral | K::NumericLiteral | K::BigIntLiteral => {
                    spelling
                }
                K::PrivateName => F::PRIVATE_NAME,
                K::RegExpLiteral => F::REGEXP,
                K::TemplateLiteral => F::TEMPLATE,
                K::ThisExpression => F::THIS,
                K::Super => F::SUPER | F::META,
                K::MetaProperty if self.name(NodeId(slots[0])) == names::NEW => F::NEW_TARGET | F::META,
                K::MetaProperty | K::ImportExpression => F::DYNAMIC_IMPORT,
                K::ObjectExpression => F::OBJECT | F::OBJECT_SPREAD.when(has_rest()),
                K::ObjectProperty => flag(Flags::COMPUTED | Flags::SHORTHAND, F::MODERN_PROPERTY),
                K::ObjectMethod => {
                    function | F::MODERN_PROPERTY.when(op == Op::Method || flags.contains(Flags::COMPUTED))
                }
                K::SpreadElement => F::SPREAD,
                K::FunctionExpression => function | F::ANONYMOUS.when(first_is_missing),
                K::FunctionDeclaration => function | F::FUNCTION_DECLARATION | F::ANONYMOUS.when(first_is_missing),
                K::ArrowFunctionExpression => function | F::ARROW | F::ANONYMOUS,
                K::UnaryExpression => F::TYPEOF.when(op == Op::Typeof),
                K::BinaryExpression => {
                    F::EXPONENT.when(op == Op::Power) | (F::IN_OPERATOR | F::NESTED_IN_OPERATOR).when(op == Op::In)
                }
                K::LogicalExpression => F::NULLISH.when(op == Op::Nullish),
                K::AssignmentExpression => match op {
                    Op::PowerAssign => F::EXPONENT,
                    Op::AndAssign | Op::OrAssign | Op::NullishAssign => F::LOGICAL_ASSIGNMENT,
                    _ => F::empty(),
                },
                K::CallExpression | K::NewExpression => comma,
                K::OptionalMemberExpression | K::OptionalCallExpression => F::OPTIONAL_CHAIN | comma,
                K::YieldExpression => F::YIELD,
                K::AwaitExpression => F::AWAIT,
                K::ObjectPattern => F::PATTERN | F::OBJECT_REST.when(has_rest()) | typed,
                K::ArrayPattern | K::AssignmentPattern | K::RestElement => F::PATTERN | typed,
                K::VariableDeclaration => {
                    typed
                        | match op {
                            Op::Var => F::VAR,
                            Op::Using => F::USING,
                            Op::AwaitUsing => F::USING | F::AWAIT,
                            _ => F::LEXICAL,
                        }
                }
                K::VariableDeclarator => typed,
                K::ReturnStatement | K::BreakStatement | K::ContinueStatement => F::JUMP,
                K::WithStatement => F::DYNAMIC_SCOPE,
                K::CatchClause => F::OPTIONAL_CATCH.when(first_is_missing),
                K::ForOfStatement => F::LOOP | F::FOR_OF | flag(Flags::AWAIT, F::AWAIT | F::FOR_AWAIT),
                K::WhileStatement | K::DoWhileStatement | K::ForStatement | K::ForInStatement => F::LOOP,
                K::ClassDeclaration | K::ClassExpression => F::CLASS | F::ANONYMOUS.when(first_is_missing) | typed,
                K::ClassMethod => function,
                K::ClassPrivateMethod => function | F::CLASS_ELEMENT,
                // TypeScript and Flow take a field without a value for a mere declaration.
                K::ClassProperty => F::CLASS_ELEMENT | typed | F::TYPES.when(slots[1] == 0),
                K::ClassPrivateProperty | K::StaticBlock => F::CLASS_ELEMENT | typed,
                K::ClassAccessorProperty => F::CLASS_ELEMENT | F::DECORATOR | typed,
                K::Decorator => F::DECORATOR,
                K::ImportDeclaration
                | K::ExportNamedDeclaration
                | K::ExportDefaultDeclaration
                | K::ExportAllDeclaration => F::MODULE,
                K::JSXElement | K::JSXFragment => F::JSX,
                K::TSEnumDeclaration | K::TSModuleDeclaration => F::TYPES | F::ENUM_OR_NAMESPACE,
                _ => F::TYPES.when(kind.is_type_syntax()),
            }
    }
}
