//! The parts of a render function that are still changed after they are made: by an enclosing `v-if` or `v-for`, and
//! by the caching of what is static.

use std::cell::Cell;

use super::outlet::Outlet;
use crate::template::ast::Element;
use crate::template::compiler::Compiler;
use crate::template::js::{Constancy, Helper, Js};
use crate::template::props::Input;

/// Tells the runtime what can change in a vnode.
pub mod patch {
    pub const TEXT: i32 = 1;
    pub const CLASS: i32 = 2;
    pub const STYLE: i32 = 4;
    pub const PROPS: i32 = 8;
    pub const FULL_PROPS: i32 = 16;
    pub const NEED_HYDRATION: i32 = 32;
    pub const STABLE_FRAGMENT: i32 = 64;
    pub const KEYED_FRAGMENT: i32 = 128;
    pub const UNKEYED_FRAGMENT: i32 = 256;
    pub const NEED_PATCH: i32 = 512;
    pub const DYNAMIC_SLOTS: i32 = 1024;
    pub const DEV_ROOT_FRAGMENT: i32 = 2048;
    pub const CACHED: i32 = -1;
    /// Ours alone: a `.prop`, which needs hydration even beside `FULL_PROPS`.
    pub const HYDRATED_PROP: i32 = 1 << 16;
}

pub struct VNode<'a> {
    pub tag: Js<'a>,
    pub props: Cell<Option<Js<'a>>>,
    pub children: Option<Js<'a>>,
    pub flags: Cell<i32>,
    pub dynamic_names: Cell<Option<Js<'a>>>,
    pub directives: Option<Js<'a>>,
    pub is_component: bool,
    pub is_block: Cell<bool>,
    /// It stays a block even in a loop of fixed length.
    pub needs_block: bool,
    /// It needs `NEED_PATCH` unless it is a block.
    pub needs_patch: bool,
    /// Where its tag starts in the source.
    pub origin: Option<u32>,
}

pub struct Child<'a> {
    pub js: Cell<Js<'a>>,
    pub kind: Kind<'a>,
    /// The tag that it renders, unless that is under a `v-if` or `v-for`.
    pub source: Option<&'a Element<'a>>,
    /// By `v-once` or `v-memo`.
    pub is_wrapped: Cell<bool>,
    pub is_once: Cell<bool>,
    pub is_cached: Cell<bool>,
}

pub enum Kind<'a> {
    Text { parts: &'a [Js<'a>], constancy: Constancy, is_bare: bool },
    Comment(&'a str),
    Element { vnode: &'a VNode<'a>, children: &'a Children<'a>, inputs: &'a [Input<'a>], constancy: Constancy },
    Component { vnode: &'a VNode<'a>, children: &'a Children<'a> },
    SlotTemplate(&'a Children<'a>),
    Outlet(&'a Outlet<'a>),
    Branches(&'a [&'a Children<'a>]),
    Loop { vnode: &'a VNode<'a>, children: &'a Children<'a> },
}

pub struct Children<'a> {
    pub items: Cell<&'a [&'a Child<'a>]>,
    /// If all are static, they may share one entry of the cache.
    pub can_share_cache: Cell<bool>,
    pub cache_index: Cell<Option<u32>>,
}

impl<'a> Children<'a> {
    pub fn without_comments(&self) -> impl Iterator<Item = &'a Child<'a>> + use<'a> {
        self.items.get().iter().copied().filter(|child| !matches!(child.kind, Kind::Comment(_)))
    }
}

impl<'a> Child<'a> {
    pub fn is_tag(&self) -> bool {
        self.source.is_some()
    }

    pub fn vnode(&self) -> Option<&'a VNode<'a>> {
        match self.kind {
            Kind::Element { vnode, .. } | Kind::Component { vnode, .. } | Kind::Loop { vnode, .. } => Some(vnode),
            _ => None,
        }
    }

    pub fn make_block(&self) {
        if let Some(vnode) = self.vnode().filter(|_| !self.is_once.get()) {
            vnode.is_block.set(true);
        }
    }

    pub fn wrap(&self, js: Js<'a>) {
        self.js.set(js);
        self.is_wrapped.set(true);
    }

    pub fn constancy(&self) -> Constancy {
        match self.kind {
            _ if self.is_wrapped.get() => Constancy::Dynamic,
            Kind::Text { constancy, .. } | Kind::Element { constancy, .. } => constancy,
            Kind::Comment(_) => Constancy::Stringify,
            _ => Constancy::Dynamic,
        }
    }
}

impl<'a> Compiler<'a> {
    pub fn child(&self, js: Js<'a>, kind: Kind<'a>) -> &'a mut Child<'a> {
        let no = || Cell::new(false);
        self.arena.alloc(Child { js: js.into(), kind, source: None, is_wrapped: no(), is_once: no(), is_cached: no() })
    }

    pub fn child_of(&self, element: &'a Element<'a>, js: Js<'a>, kind: Kind<'a>) -> &'a Child<'a> {
        let child = self.child(js, kind);
        child.source = Some(element);
        child
    }

    pub fn children(&self, items: &'a [&'a Child<'a>]) -> &'a Children<'a> {
        self.arena.alloc(Children { items: items.into(), can_share_cache: false.into(), cache_index: None.into() })
    }

    pub fn fragment(&self, key: Option<Js<'a>>, children: Js<'a>, flags: i32) -> &'a VNode<'a> {
        self.arena.alloc(VNode {
            tag: Js::Helper(Helper::Fragment),
            props: key.map(|key| self.with_key(None, key)).into(),
            children: Some(children),
            flags: flags.into(),
            dynamic_names: None.into(),
            directives: None,
            is_component: false,
            is_block: true.into(),
            needs_block: true,
            needs_patch: false,
            origin: None,
        })
    }

    pub fn give_key(&self, child: &Child<'a>, key: Js<'a>) {
        if let Kind::Outlet(outlet) = child.kind {
            outlet.call.set(self.outlet_call(outlet, Some(key)));
        } else if let Some(vnode) = child.vnode() {
            vnode.props.set(Some(self.with_key(vnode.props.get(), key)));
        }
    }
}
