bitflags::bitflags! {
    /// The yes-or-no properties of one node. The first group are Babel's boolean fields of the same names.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        const COMPUTED = 1;
        const OPTIONAL = 1 << 1;
        const ASYNC = 1 << 2;
        const GENERATOR = 1 << 3;
        const STATIC = 1 << 4;
        const SHORTHAND = 1 << 5;
        const PREFIX = 1 << 6;
        const DELEGATE = 1 << 7;
        const AWAIT = 1 << 8;
        const SELF_CLOSING = 1 << 9;
        const DECLARE = 1 << 10;
        const ABSTRACT = 1 << 11;
        const READONLY = 1 << 12;
        const OVERRIDE = 1 << 13;
        const DEFINITE = 1 << 14;
        const CONST = 1 << 15;
        const IN = 1 << 16;
        const OUT = 1 << 17;
        const ASSERTS = 1 << 18;
        const IS_EXPORT = 1 << 19;

        // Flow shares the bits that only TypeScript uses.
        const EXACT = Self::IN.bits();
        const INEXACT = Self::OUT.bits();
        const PROTO = Self::ASSERTS.bits();
        const METHOD = Self::IS_EXPORT.bits();
        const DEFAULT = Self::ASSERTS.bits();
        const EXPLICIT_TYPE = Self::IN.bits();
        const HAS_UNKNOWN_MEMBERS = Self::OUT.bits();
        /// A function that the source declares with `component`.
        const COMPONENT = Self::IN.bits();
        /// A function that the source declares with `hook`.
        const HOOK = Self::OUT.bits();

        const PUBLIC = 1 << 20;
        const PRIVATE = 1 << 21;
        const PROTECTED = 1 << 22;
        const ACCESSIBILITY = Self::PUBLIC.bits() | Self::PRIVATE.bits() | Self::PROTECTED.bits();

        /// The source has parentheses around this expression. They are not part of its span.
        const PARENTHESIZED = 1 << 23;
        /// The source has a comma after the last argument, parameter or element.
        const TRAILING_COMMA = 1 << 24;
        /// A literal or name that ES5 cannot spell this way: `0b1`, `1_000`, `"\u{61}"`, a raw U+2028, `𠮷`.
        const MODERN_SPELLING = 1 << 25;
        /// An identifier that the source declares here.
        const BINDING = 1 << 26;
        /// A call to print after `/*#__PURE__*/`.
        const PURE = 1 << 27;
        /// A cast, such as `as T` or `!`, has been dropped from around this expression.
        const CAST = 1 << 29;

        // All 32 bits are taken, so each of the next flags shares its bit with flags that only other kinds of node have.
        /// An import or export has `assert {}` in place of `with {}`.
        const ASSERT_KEYWORD = 1 << 28;
        /// A type parameter of Flow has `extends` in place of `:`.
        const EXTENDS_KEYWORD = 1 << 28;
        /// A static block that a transform has added to name its class after a computed key.
        const NAMES_CLASS = 1 << 28;
        /// A generator function that holds the body of an async function. Only a helper ever calls it.
        const WAS_ASYNC = 1 << 28;
        /// An identifier for a temporary of a state machine that is never assigned again.
        const SAVED_VALUE = 1 << 28;
        /// In the body of a generator, the last of the statements that its parameters have become.
        const ENDS_PARAMETERS = 1 << 28;
        /// An object that lists the variables which a direct `eval` can see. It is the last argument of that call.
        const EVAL_VARIABLES = 1 << 28;
        /// The `this` of `this.a = a`, where `a` is a parameter property.
        const SETS_PARAMETER = 1 << 28;
        /// A statement of the program that has to run before the `require` calls which the imports become.
        const ABOVE_IMPORTS = Self::CAST.bits();

        /// The walker is at or inside this node.
        #[doc(hidden)]
        const ON_PATH = 1 << 30;
        /// A list of this node holds a `Splice`.
        #[doc(hidden)]
        const SPLICED = 1 << 31;
    }
}

impl Flags {
    /// Every flag with its name, including those that share a bit.
    pub fn all_names() -> impl Iterator<Item = (&'static str, Self)> {
        <Self as bitflags::Flags>::iter_defined_names()
    }
}
