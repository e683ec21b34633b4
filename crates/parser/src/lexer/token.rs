use shinar_ast::{Name, Op, Precedence, Span, names};

macro_rules! token_kinds {
    (
        keywords { $($keyword:ident $keyword_text:literal $($keyword_op:ident)?,)* }
        others { $($(#[$doc:meta])* $other:ident $text:literal $($op:ident)?,)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum TokenKind {
            /// Any word that is not reserved in all code, such as `x`, `let` or `async`.
            Identifier,
            $($keyword,)*
            $($(#[$doc])* $other,)*
        }

        impl TokenKind {
            /// The kind of a word, by the index of its name: the reserved words are the first names, in this order.
            const OF_WORD: &[Self] = &[Self::Identifier, $(Self::$keyword,)* Self::Identifier];
            const ALL: &[Self] = &[Self::Identifier, $(Self::$keyword,)* $(Self::$other,)*];

            /// The text of a keyword or punctuator, and else a description.
            pub const fn text(self) -> &'static str {
                match self {
                    Self::Identifier => "a name",
                    $(Self::$keyword => $keyword_text,)*
                    $(Self::$other => $text,)*
                }
            }

            #[inline]
            pub const fn op(self) -> Op {
                match self {
                    $($(Self::$keyword => Op::$keyword_op,)?)*
                    $($(Self::$other => Op::$op,)?)*
                    _ => Op::None,
                }
            }
        }
    };
}

token_kinds! {
    keywords {
        Break "break", Case "case", Catch "catch", Class "class", Const "const" Const, Continue "continue",
        Debugger "debugger", Default "default", Delete "delete" Delete, Do "do", Else "else", Enum "enum", Export "export",
        Extends "extends", False "false" False, Finally "finally", For "for", Function "function", If "if",
        Import "import", In "in" In, Instanceof "instanceof" Instanceof, New "new", Null "null", Return "return",
        Super "super", Switch "switch", This "this", Throw "throw", True "true" True, Try "try", Typeof "typeof" Typeof,
        Var "var" Var, Void "void" Void, While "while", With "with",
    }
    others {
        PrivateName "a private name",
        String "a string",
        Number "a number",
        BigInt "a bigint",
        RegExp "a regular expression",
        /// From `` ` `` or `}` through `${`.
        TemplatePart "a template",
        /// From `` ` `` or `}` through the closing `` ` ``.
        TemplateTail "a template",
        JsxName "a name",
        JsxString "a string",
        JsxText "text",
        JsxTagStart "<",
        JsxTagEnd ">",
        Hashbang "a hashbang",
        End "the end of the file",
        /// Text that is no token. The lexer holds the reason.
        Invalid "invalid text",

        OpenParen "(", CloseParen ")", OpenBracket "[", CloseBracket "]", OpenBrace "{", CloseBrace "}",
        Semicolon ";", Comma ",", Colon ":", Dot ".", Ellipsis "...", Question "?", QuestionDot "?.", Arrow "=>", At "@",
        Bang "!" Not, Tilde "~" BitNot, PlusPlus "++" Increment, MinusMinus "--" Decrement,

        Nullish "??" Nullish, PipePipe "||" Or, AmpAmp "&&" And, Pipe "|" BitOr, Caret "^" BitXor, Amp "&" BitAnd,
        EqualEqual "==" Equal, NotEqual "!=" NotEqual, StrictEqual "===" StrictEqual, StrictNotEqual "!==" StrictNotEqual,
        Less "<" Less, Greater ">" Greater, LessEqual "<=" LessEqual, GreaterEqual ">=" GreaterEqual,
        ShiftLeft "<<" ShiftLeft, ShiftRight ">>" ShiftRight, UnsignedShiftRight ">>>" UnsignedShiftRight,
        Plus "+" Plus, Minus "-" Minus, Star "*" Times, Slash "/" Divide, Percent "%" Remainder, StarStar "**" Power,

        Assign "=" Assign, NullishAssign "??=" NullishAssign, OrAssign "||=" OrAssign, AndAssign "&&=" AndAssign,
        BitOrAssign "|=" BitOrAssign, BitXorAssign "^=" BitXorAssign, BitAndAssign "&=" BitAndAssign,
        ShiftLeftAssign "<<=" ShiftLeftAssign, ShiftRightAssign ">>=" ShiftRightAssign,
        UnsignedShiftRightAssign ">>>=" UnsignedShiftRightAssign, PlusAssign "+=" PlusAssign, MinusAssign "-=" MinusAssign,
        TimesAssign "*=" TimesAssign, DivideAssign "/=" DivideAssign, RemainderAssign "%=" RemainderAssign,
        PowerAssign "**=" PowerAssign,
    }
}

const _: () =
    assert!(TokenKind::With as usize == names::WITH.index() && TokenKind::Enum as usize == names::ENUM.index());

static PRECEDENCE: [Precedence; 256] = {
    let mut table = [Precedence::Lowest; 256];
    let mut i = 0;
    while i < TokenKind::ALL.len() {
        table[i] = TokenKind::ALL[i].op().precedence();
        i += 1;
    }
    table
};

impl TokenKind {
    #[inline(always)]
    pub(super) fn of_word(name: Name) -> Self {
        Self::OF_WORD[name.index().min(Self::OF_WORD.len() - 1)]
    }

    /// An identifier or a keyword.
    #[inline]
    pub const fn is_word(self) -> bool {
        self as u8 <= Self::With as u8
    }

    #[inline]
    pub const fn is_assignment(self) -> bool {
        self as u8 >= Self::Assign as u8
    }

    pub const fn is_template(self) -> bool {
        matches!(self, Self::TemplatePart | Self::TemplateTail)
    }

    /// The precedence of a binary operator; the lowest for anything else.
    #[inline(always)]
    pub(crate) fn precedence(self) -> Precedence {
        PRECEDENCE[self as usize]
    }

    /// A word, string or number: what can name a property without brackets.
    pub(crate) const fn is_literal_key(self) -> bool {
        self.is_word() || matches!(self, Self::String | Self::Number | Self::BigInt)
    }

    pub(crate) const fn starts_expression(self) -> bool {
        use TokenKind::*;
        matches!(
            self,
            Identifier
                | PrivateName
                | String
                | Number
                | BigInt
                | TemplatePart
                | TemplateTail
                | OpenParen
                | OpenBracket
                | OpenBrace
                | Bang
                | Tilde
                | PlusPlus
                | MinusMinus
                | Plus
                | Minus
                | Class
                | Delete
                | False
                | Function
                | Import
                | New
                | Null
                | Super
                | This
                | True
                | Typeof
                | Void
                | Enum
        )
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Traits: u8 {
        const AFTER_NEWLINE = 1;
        /// A word with a `\u` escape, which keeps it from being a keyword.
        const ESCAPED = 1 << 1;
        /// See [`shinar_ast::Flags::MODERN_SPELLING`].
        const MODERN = 1 << 2;
        /// An octal number or escape, which strict code forbids.
        const LEGACY = 1 << 3;
        /// A template with an escape that only a tag allows.
        const BAD_ESCAPE = 1 << 4;
    }
}

// With `start` and `end` apart, no load takes both, which would have to wait for the two stores that have just made them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Token {
    pub start: u32,
    /// The name of a word or private name, with its escapes decoded.
    pub name: Name,
    pub end: u32,
    pub kind: TokenKind,
    pub(crate) traits: Traits,
}

impl Token {
    pub fn span(self) -> Span {
        Span::new(self.start, self.end)
    }

    #[inline(always)]
    pub(crate) fn is_after_newline(self) -> bool {
        self.traits.contains(Traits::AFTER_NEWLINE)
    }

    /// Whether this is the contextual keyword `word`.
    #[inline(always)]
    pub(crate) fn is_word(self, word: Name) -> bool {
        self.name == word && self.kind == TokenKind::Identifier && !self.traits.contains(Traits::ESCAPED)
    }
}
