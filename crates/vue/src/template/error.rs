//! Everything that can be wrong with a template, under Vue's numbers.

use std::borrow::Cow;

use shinar_ast::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub code: ErrorCode,
    pub message: Cow<'static, str>,
    pub span: Span,
}

impl Error {
    pub fn new(code: ErrorCode, span: Span) -> Self {
        Self { code, message: code.message().into(), span }
    }

    pub(super) fn invalid_expression(reason: &str, span: Span) -> Self {
        let message = format!("Error parsing JavaScript expression: {reason}").into();
        Self { code: ErrorCode::InvalidExpression, message, span }
    }
}

macro_rules! codes {
    ($($name:ident = $number:literal $message:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ErrorCode { $($name = $number,)* }

        impl ErrorCode {
            pub const fn message(self) -> &'static str {
                match self { $(Self::$name => $message,)* }
            }
        }
    };
}

codes! {
    CdataInHtml = 1 "CDATA is only allowed inside SVG and MathML.",
    DuplicateAttribute = 2 "This attribute is given twice.",
    EndBeforeTagName = 5 "The text ends where a tag name should be.",
    EndInCdata = 6 "The text ends inside a CDATA section.",
    EndInComment = 7 "The text ends inside a comment.",
    EndInTag = 9 "The text ends inside a tag.",
    MissingAttributeValue = 13 "A value has to follow `=`.",
    MissingEndTagName = 14 "This end tag has no name.",
    CharacterInAttributeName = 17 "The name of an attribute cannot hold a quote or `<`.",
    CharacterInUnquotedValue = 18 "A value that holds a quote, a backtick, `<` or `=` needs quotes around it.",
    EqualsBeforeAttributeName = 19 "The name of an attribute cannot start with `=`.",
    ProcessingInstruction = 21 "`<?` is only allowed inside SVG and MathML.",
    SlashInTag = 22 "In a tag, `/` can only come right before `>`.",
    StrayEndTag = 23 "This end tag closes no open element.",
    MissingEndTag = 24 "This element has no end tag.",
    UnclosedInterpolation = 25 "This interpolation is never closed.",
    MissingDirectiveName = 26 "A name has to follow `v-`.",
    UnclosedDynamicArgument = 27 "This dynamic argument has no `]`. It cannot hold spaces.",
    IfWithoutExpression = 28 "`v-if` and `v-else-if` need a condition.",
    IfWithSameKey = 29 "Each branch of a `v-if` needs a different key.",
    ElseWithoutIf = 30 "`v-else` and `v-else-if` have to come right after a `v-if` or `v-else-if`.",
    ForWithoutExpression = 31 "`v-for` needs a value, such as `item in items`.",
    MalformedFor = 32 "The value of `v-for` has to have the form `item in items`.",
    ForKeyOnChild = 33 "The key of a `<template v-for>` belongs on the `<template>`.",
    BindWithoutExpression = 34 "`v-bind` needs a value.",
    OnWithoutExpression = 35 "`v-on` needs a handler.",
    DirectiveOnSlotOutlet = 36 "A `<slot>` cannot have this directive.",
    MixedSlots = 37 "`v-slot` is on both the component and a `<template>` in it. Give each slot its own `<template>`.",
    DuplicateSlot = 38 "This slot is given twice.",
    ChildrenBesideDefaultSlot = 39 "This belongs in the `<template>` of the default slot.",
    MisplacedSlot = 40 "`v-slot` belongs on a component, or on a `<template>` directly inside one.",
    ModelWithoutExpression = 41 "`v-model` needs a value.",
    MalformedModel = 42 "The value of `v-model` has to be a variable or a property.",
    ModelOnScopeVariable = 43 "`v-model` cannot write to a variable of `v-for` or `v-slot`.",
    ModelOnProp = 44 "`v-model` cannot write to a prop. Bind the prop, and emit `update:` and its name.",
    ModelOnConstant = 45 "`v-model` cannot write to a constant.",
    InvalidExpression = 46 "This is not valid JavaScript.",
    KeepAliveChildren = 47 "`<KeepAlive>` takes exactly one child.",
    CachingNeedsPrefixes = 50 "The option `cacheHandlers` needs `prefixIdentifiers`.",
    ScopeIdNeedsModule = 51 "The option `scopeId` needs module mode.",
    OldVnodeHook = 52 "Write `@vue:mounted` in place of `@vnode-mounted`, and likewise for the other hooks.",
    DynamicSameNameBinding = 53 "`v-bind` with a dynamic argument needs a value.",
    HtmlWithoutExpression = 54 "`v-html` needs a value.",
    HtmlWithChildren = 55 "`v-html` would replace the children of this element.",
    TextWithoutExpression = 56 "`v-text` needs a value.",
    TextWithChildren = 57 "`v-text` would replace the children of this element.",
    ModelOnInvalidElement = 58 "`v-model` only works on components, `<input>`, `<textarea>` and `<select>`.",
    ModelArgumentOnElement = 59 "`v-model` only takes an argument on a component.",
    ModelOnFileInput = 60 "A file input is read-only, so `v-model` cannot work. Listen to `change`.",
    ValueBesideModel = 61 "`v-model` sets the value already.",
    ShowWithoutExpression = 62 "`v-show` needs a condition.",
    TransitionChildren = 63 "`<Transition>` takes exactly one element or component.",
    SideEffectTag = 64 "`<script>` and `<style>` cannot be part of a template.",
    UnsafeAttributeName = 65 "This is not a safe name for an attribute.",
    TeleportWithoutTarget = 66 "`<Teleport>` needs the prop `to`.",
    TooDeep = 1000 "Elements are nested more deeply than the limit of 2000.",
}
