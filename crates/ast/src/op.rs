//! Operators, and the keywords that tell nodes of one kind apart.

/// How tightly an expression binds, from loosest to tightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Lowest,
    Sequence,
    /// Also arrows and `yield`.
    Assignment,
    Conditional,
    Nullish,
    LogicalOr,
    LogicalAnd,
    BitwiseOr,
    BitwiseXor,
    BitwiseAnd,
    Equality,
    /// Also `as` and `satisfies`.
    Relational,
    Shift,
    Additive,
    Multiplicative,
    Exponent,
    Unary,
    Postfix,
    /// `new` without arguments.
    New,
    Call,
    Member,
    Primary,
}

macro_rules! ops {
    (
        binary { $($binary:ident $binary_text:literal $precedence:ident $(=> $assign:ident)?,)* }
        other { $($(#[$doc:meta])* $other:ident $other_text:literal,)* }
    ) => {
        /// A node's operator, or the keyword that Babel keeps in a field such as `kind` or `importKind`.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum Op {
            #[default]
            None,
            $($binary, $($assign,)?)*
            $($(#[$doc])* $other,)*
        }

        impl Op {
            pub const ALL: &[Self] = &[Self::None, $(Self::$binary, $(Self::$assign,)?)* $(Self::$other,)*];

            pub const fn as_str(self) -> &'static str {
                match self {
                    Self::None => "",
                    $(Self::$binary => $binary_text, $(Self::$assign => concat!($binary_text, "="),)?)*
                    $(Self::$other => $other_text,)*
                }
            }

            /// The precedence of a binary or logical operator; the lowest for anything else.
            pub const fn precedence(self) -> Precedence {
                match self {
                    $(Self::$binary => Precedence::$precedence,)*
                    _ => Precedence::Lowest,
                }
            }

            /// `+` for `+=`.
            pub const fn without_assignment(self) -> Option<Self> {
                match self {
                    $($(Self::$assign => Some(Self::$binary),)?)*
                    _ => None,
                }
            }
        }
    };
}

ops! {
    binary {
        Nullish "??" Nullish => NullishAssign,
        Or "||" LogicalOr => OrAssign,
        And "&&" LogicalAnd => AndAssign,
        BitOr "|" BitwiseOr => BitOrAssign,
        BitXor "^" BitwiseXor => BitXorAssign,
        BitAnd "&" BitwiseAnd => BitAndAssign,
        Equal "==" Equality,
        NotEqual "!=" Equality,
        StrictEqual "===" Equality,
        StrictNotEqual "!==" Equality,
        Less "<" Relational,
        Greater ">" Relational,
        LessEqual "<=" Relational,
        GreaterEqual ">=" Relational,
        In "in" Relational,
        Instanceof "instanceof" Relational,
        ShiftLeft "<<" Shift => ShiftLeftAssign,
        ShiftRight ">>" Shift => ShiftRightAssign,
        UnsignedShiftRight ">>>" Shift => UnsignedShiftRightAssign,
        Plus "+" Additive => PlusAssign,
        Minus "-" Additive => MinusAssign,
        Times "*" Multiplicative => TimesAssign,
        Divide "/" Multiplicative => DivideAssign,
        Remainder "%" Multiplicative => RemainderAssign,
        Power "**" Exponent => PowerAssign,
    }
    other {
        Assign "=",
        Increment "++",
        Decrement "--",
        Not "!",
        BitNot "~",
        Typeof "typeof",
        Void "void",
        Delete "delete",
        True "true",
        False "false",
        Var "var",
        Let "let",
        Const "const",
        Using "using",
        AwaitUsing "await using",
        Method "method",
        Get "get",
        Set "set",
        Constructor "constructor",
        Init "init",
        Script "script",
        Module "module",
        Namespace "namespace",
        Global "global",
        /// A plain import or export.
        Value "value",
        Type "type",
        /// The phase of `import source x from "y"`.
        Source "source",
        /// The phase of `import defer * as x from "y"`.
        Defer "defer",
        Keyof "keyof",
        Readonly "readonly",
        Unique "unique",
    }
}

impl Op {
    /// `&&`, `||` or `??`.
    pub const fn is_logical(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Nullish)
    }
}
