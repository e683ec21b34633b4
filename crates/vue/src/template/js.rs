//! The JavaScript that a template becomes, before it is printed.

use std::cell::Cell;

use super::Mapping;
use super::render::{Children, VNode};

#[derive(Clone, Copy)]
pub enum Js<'a> {
    /// Code as it is.
    Raw(&'a str),
    /// Code whose value never changes.
    Literal(&'a str),
    Number(u32),
    /// The value of a string.
    Str(&'a str),
    /// An expression from the template.
    Code(&'a Code<'a>),
    Helper(Helper),
    /// Pieces of code, one after the other.
    Joined(&'a [Js<'a>]),
    Call(Helper, &'a [Js<'a>]),
    Array(&'a [Js<'a>]),
    Object(&'a [Property<'a>]),
    /// A test and its two results.
    Conditional(&'a [Js<'a>; 3]),
    /// A value that is made once for each instance, and its place in `_cache`.
    Cached(&'a Js<'a>, u32),
    /// A template literal, in which `Str` is text.
    Template(&'a [Js<'a>]),
    /// Statements in braces.
    Block(&'a [Js<'a>]),
    /// Code that starts on a new line.
    Indented(&'a Js<'a>),
    VNode(&'a VNode<'a>),
    /// An array of vnodes.
    Children(&'a Children<'a>),
    /// Something that may yet be replaced.
    Open(&'a Cell<Js<'a>>),
}

pub struct Code<'a> {
    pub text: &'a str,
    pub constancy: Constancy,
    /// It is one name, or has no names in it. Vue optimises only these.
    pub is_simple: bool,
    /// From offsets in `text`.
    pub mappings: &'a [Mapping],
}

/// What can be done with a value, because it does not change. Each level allows those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Constancy {
    Dynamic,
    SkipPatch,
    Cache,
    Stringify,
}

#[derive(Clone, Copy)]
pub struct Property<'a> {
    /// Computed, unless it is a `Str`.
    pub key: Js<'a>,
    pub value: Js<'a>,
    /// From `v-on`, so that even a computed key is neither `class` nor `style`.
    pub is_handler: bool,
}

impl<'a> Property<'a> {
    pub fn new(key: Js<'a>, value: Js<'a>) -> Self {
        Self { key, value, is_handler: false }
    }

    pub fn named(name: &'a str, value: Js<'a>) -> Self {
        Self::new(Js::Str(name), value)
    }

    pub fn name(&self) -> Option<&'a str> {
        if let Js::Str(name) = self.key { Some(name) } else { None }
    }
}

impl Js<'_> {
    pub fn constancy(self) -> Constancy {
        match self {
            Self::Literal(_) | Self::Number(_) | Self::Str(_) => Constancy::Stringify,
            Self::Code(code) => code.constancy,
            Self::Joined(parts) => {
                let values = parts.iter().filter(|part| !matches!(part, Self::Raw(_) | Self::Helper(_)));
                values.map(|value| value.constancy()).min().unwrap_or(Constancy::Stringify)
            }
            _ => Constancy::Dynamic,
        }
    }

    pub fn is_constant(self) -> bool {
        self.constancy() > Constancy::Dynamic
    }

    /// The constancy of a simple value. Any other counts as dynamic.
    pub fn simple_constancy(self) -> Constancy {
        match self {
            Self::Joined(_) | Self::Code(Code { is_simple: false, .. }) => Constancy::Dynamic,
            _ => self.constancy(),
        }
    }
}

impl<'a> From<&'a str> for Js<'a> {
    fn from(code: &'a str) -> Self {
        Self::Raw(code)
    }
}

impl From<Helper> for Js<'_> {
    fn from(helper: Helper) -> Self {
        Self::Helper(helper)
    }
}

/// `join!(compiler; "(", value, ")")`
macro_rules! join {
    ($compiler:expr; $($part:expr),+ $(,)?) => {{
        let parts = [$($crate::template::js::Js::from($part)),+];
        $crate::template::js::Js::Joined($compiler.arena.alloc(parts))
    }};
}

/// `call!(compiler; MergeProps(a, b))`
macro_rules! call {
    ($compiler:expr; $helper:ident($($argument:expr),* $(,)?)) => {{
        let arguments = [$($crate::template::js::Js::from($argument)),*];
        $crate::template::js::Js::Call($crate::template::js::Helper::$helper, $compiler.arena.alloc(arguments))
    }};
}

pub(super) use {call, join};

macro_rules! helpers {
    ($($helper:ident $name:literal)*) => {
        /// An export of `vue`, or from `SsrInterpolate` on, of its server renderer.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Helper { $($helper,)* }

        const NAMES: &[&str] = &[$($name,)*];
    };
}

helpers! {
    CreateVNode "createVNode" CreateElementVNode "createElementVNode" CreateComment "createCommentVNode"
    CreateText "createTextVNode" CreateStatic "createStaticVNode" OpenBlock "openBlock" CreateBlock "createBlock"
    CreateElementBlock "createElementBlock" Fragment "Fragment" Teleport "Teleport" Suspense "Suspense"
    KeepAlive "KeepAlive" BaseTransition "BaseTransition" Transition "Transition" TransitionGroup "TransitionGroup"
    ResolveComponent "resolveComponent" ResolveDynamicComponent "resolveDynamicComponent"
    ResolveDirective "resolveDirective" WithDirectives "withDirectives" RenderList "renderList" RenderSlot "renderSlot"
    CreateSlots "createSlots" ToDisplayString "toDisplayString" MergeProps "mergeProps" NormalizeClass "normalizeClass"
    NormalizeStyle "normalizeStyle" NormalizeProps "normalizeProps" GuardReactiveProps "guardReactiveProps"
    ToHandlers "toHandlers" Camelize "camelize" ToHandlerKey "toHandlerKey" SetBlockTracking "setBlockTracking"
    WithCtx "withCtx" Unref "unref" IsRef "isRef" WithMemo "withMemo" IsMemoSame "isMemoSame" ModelRadio "vModelRadio"
    ModelCheckbox "vModelCheckbox" ModelText "vModelText" ModelSelect "vModelSelect" ModelDynamic "vModelDynamic"
    WithModifiers "withModifiers" WithKeys "withKeys" Show "vShow"

    SsrInterpolate "ssrInterpolate" SsrRenderVNode "ssrRenderVNode" SsrRenderComponent "ssrRenderComponent"
    SsrRenderSlot "ssrRenderSlot" SsrRenderSlotInner "ssrRenderSlotInner" SsrRenderClass "ssrRenderClass"
    SsrRenderStyle "ssrRenderStyle" SsrRenderAttrs "ssrRenderAttrs" SsrRenderAttr "ssrRenderAttr"
    SsrRenderDynamicAttr "ssrRenderDynamicAttr"
    SsrRenderList "ssrRenderList" SsrIncludeBooleanAttr "ssrIncludeBooleanAttr" SsrLooseEqual "ssrLooseEqual"
    SsrLooseContain "ssrLooseContain" SsrRenderDynamicModel "ssrRenderDynamicModel"
    SsrGetDynamicModelProps "ssrGetDynamicModelProps" SsrRenderTeleport "ssrRenderTeleport"
    SsrRenderSuspense "ssrRenderSuspense" SsrGetDirectiveProps "ssrGetDirectiveProps"
}

impl Helper {
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }
}

#[derive(Clone, Copy, Default)]
pub struct Helpers(u128);

impl Helpers {
    pub fn insert(&mut self, helper: Helper) {
        self.0 |= 1 << helper as u8;
    }

    /// Those that make vnodes.
    pub fn creators(self) -> Self {
        Self(self.0 & ((1 << Helper::OpenBlock as u8) - 1))
    }

    pub fn names(self, of_server: bool) -> impl Iterator<Item = &'static str> {
        let client = (1 << Helper::SsrInterpolate as u8) - 1;
        let mut rest = self.0 & if of_server { !client } else { client };
        std::iter::from_fn(move || {
            let name = NAMES.get(rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(*name)
        })
    }
}
