//! Makes once what never changes: static vnodes go to `_cache`, and static props to constants outside the function.

mod evaluate;
mod stringify;

use super::compiler::Compiler;
use super::js::{Constancy, Helper, Js, call};
use super::props;
use super::render::{Child, Children, Kind, patch};

impl<'a> Compiler<'a> {
    /// A lone root has to be a block, so it cannot be cached itself.
    pub fn cache_statics(&mut self, children: &Children<'a>, is_lone_root: bool) {
        self.cache_list(children, is_lone_root, true, false);
    }

    fn cache_list(&mut self, children: &Children<'a>, is_lone_root: bool, may_share: bool, is_in_slot: bool) {
        let items = children.items.get();
        let mut static_count = 0;
        for child in items {
            let constancy = if is_lone_root { Constancy::Dynamic } else { child.constancy() };
            if constancy >= Constancy::Cache && mark_cached(self, child) {
                static_count += 1;
                continue;
            }
            let is_plain = !child.is_wrapped.get();
            match child.kind {
                Kind::Text { .. } | Kind::Comment(_) => {}
                Kind::Element { vnode, children, .. } => {
                    if is_plain && constancy == Constancy::Dynamic {
                        if matches!(vnode.flags.get(), 0 | patch::NEED_PATCH | patch::TEXT)
                            && props::constancy(vnode.props.get()) >= Constancy::Cache
                        {
                            vnode.props.set(vnode.props.get().map(|props| self.hoist(props)));
                        }
                        vnode.dynamic_names.set(vnode.dynamic_names.get().map(|names| self.hoist(names)));
                    }
                    self.cache_list(children, false, is_plain, is_in_slot);
                }
                Kind::Component { children, .. } => self.cache_list(children, false, is_plain, true),
                Kind::SlotTemplate(children) => self.cache_list(children, false, may_share, true),
                Kind::Outlet(outlet) => self.cache_list(outlet.fallback, false, false, is_in_slot),
                Kind::Loop { children, .. } => {
                    self.cache_list(children, children.items.get().len() == 1, false, is_in_slot)
                }
                Kind::Branches(branches) => {
                    for branch in branches {
                        self.cache_list(branch, branch.items.get().len() == 1, false, is_in_slot);
                    }
                }
            }
        }
        if static_count > 0 && !is_in_slot {
            self.stringify_runs(children);
        }
        if static_count == items.len() && may_share && children.can_share_cache.get() {
            children.cache_index.set(Some(self.next_cache_index()));
        } else if static_count > 0 {
            for child in children.items.get().iter().filter(|child| child.is_cached.get()) {
                child.js.set(self.cache(child.js.get()));
            }
        }
    }
}

/// Says whether the child is a vnode that can be cached.
fn mark_cached<'a>(compiler: &Compiler<'a>, child: &Child<'a>) -> bool {
    match (&child.kind, child.js.get()) {
        (Kind::Element { vnode, .. }, _) => vnode.flags.set(patch::CACHED),
        (Kind::Text { is_bare: false, .. }, Js::Call(Helper::CreateText, &[text])) => {
            child.js.set(call!(compiler; CreateText(text, "-1")))
        }
        (Kind::Text { is_bare: false, .. }, _) => child.js.set(call!(compiler; CreateText(Js::Str(" "), "-1"))),
        _ => return false,
    }
    child.is_cached.set(true);
    true
}
