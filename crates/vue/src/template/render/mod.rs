//! Nodes -> the vnodes of a render function.

mod component;
mod element;
mod outlet;
mod vnode;

use bumpalo::collections::Vec as ArenaVec;
pub use component::built_in;
pub use vnode::{Child, Children, Kind, VNode, patch};

use super::ErrorCode;
use super::ast::{Element, ElementKind, Node};
use super::compiler::Compiler;
use super::directives::{Unit, is_slot_template};
use super::js::{Helper, Js, call, join};

/// What a list of children has to know about where it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parent {
    /// Takes a lone run of text as a string.
    TakesText,
    Component,
    Transition,
    Other,
}

impl<'a> Compiler<'a> {
    pub fn render_root(&mut self, nodes: &'a [Node<'a>]) -> Js<'a> {
        let children = self.render_nodes(nodes, Parent::TakesText);
        let has_one_root = children.without_comments().count() == 1;
        if self.hoists_static {
            self.cache_statics(children, has_one_root && children.without_comments().all(Child::is_tag));
        }
        match children.items.get() {
            [] => Js::Raw("null"),
            // Stringifying may have left one child of several.
            [only] if !only.is_cached.get() => {
                if !only.is_wrapped.get() {
                    only.make_block();
                }
                only.js.get()
            }
            [only] => only.js.get(),
            _ => {
                let extra = if has_one_root && self.is_development() { patch::DEV_ROOT_FRAGMENT } else { 0 };
                Js::VNode(self.fragment(None, Js::Children(children), patch::STABLE_FRAGMENT | extra))
            }
        }
    }

    pub fn render_nodes(&mut self, nodes: &'a [Node<'a>], parent: Parent) -> &'a Children<'a> {
        let units = self.units(nodes);
        self.render_units(&units, parent)
    }

    pub fn render_units(&mut self, units: &[Unit<'a>], parent: Parent) -> &'a Children<'a> {
        let mut items = ArenaVec::with_capacity_in(units.len(), self.arena);
        let mut run = self.list();
        let mut next_key = 0;
        for unit in units {
            let child = match *unit {
                Unit::Node(node) if parent == Parent::Transition && self.is_development() && node.is_blank() => {
                    continue;
                }
                Unit::Node(Node::Text(text)) => {
                    run.push(Js::Str(text.content));
                    continue;
                }
                Unit::Node(Node::Interpolation(value, _)) => {
                    run.push(join!(self; Helper::ToDisplayString, "(", self.expression(value), ")"));
                    continue;
                }
                Unit::Node(Node::Comment(comment)) => {
                    self.child(call!(self; CreateComment(Js::Str(comment.content))), Kind::Comment(comment.content))
                }
                Unit::Node(Node::Element(element)) => match self.render_element(element, parent) {
                    Some(child) => child,
                    None => continue,
                },
                Unit::Chain(branches) => {
                    next_key += branches.len() as u32;
                    self.v_if(branches, next_key - branches.len() as u32, parent)
                }
            };
            items.extend(self.text_run(&mut run, false));
            items.push(child);
        }
        let is_bare = items.is_empty() && parent == Parent::TakesText;
        items.extend(self.text_run(&mut run, is_bare));
        self.children(items.into_bump_slice())
    }

    /// Joins text and interpolations into one string, and unless `is_bare`, makes a vnode of it.
    fn text_run(&mut self, run: &mut ArenaVec<'a, Js<'a>>, is_bare: bool) -> Option<&'a Child<'a>> {
        if run.is_empty() {
            return None;
        }
        let parts = std::mem::replace(run, self.list()).into_bump_slice();
        let text = match parts {
            &[only] => only,
            _ => Js::Joined(self.arena.alloc_slice_fill_with(parts.len() * 2 - 1, |at| {
                if at % 2 == 0 { parts[at / 2] } else { Js::Raw(" + ") }
            })),
        };
        let js = match text {
            _ if is_bare => text,
            Js::Str(" ") => Js::Call(Helper::CreateText, &[]),
            _ if text.is_constant() => call!(self; CreateText(text)),
            _ => call!(self; CreateText(text, "1")),
        };
        Some(self.child(js, Kind::Text { parts, constancy: text.constancy(), is_bare }))
    }

    /// An element with its `v-once`, `v-for` and `v-memo`.
    fn render_element(&mut self, element: &'a Element<'a>, parent: Parent) -> Option<&'a Child<'a>> {
        if is_slot_template(element) {
            if !matches!(parent, Parent::Component | Parent::Transition) {
                self.error(ErrorCode::MisplacedSlot, element.directive("slot").map_or(element.span, |slot| slot.span));
            }
            let children = self.in_slot_scope(element, |this| this.render_nodes(element.children, Parent::Other));
            return Some(self.child_of(element, Js::Raw("null"), Kind::SlotTemplate(children)));
        }
        let is_once = self.enter_once(element);
        let child = match element.directive("for").and_then(|directive| self.iteration(directive)) {
            Some(iteration) => Some(self.v_for(element, iteration)),
            None => self.render_tag(element).inspect(|child| self.v_memo(element, child)),
        };
        if is_once {
            let index = self.leave_once();
            child.inspect(|child| self.cache_once(child, index));
        }
        child
    }

    pub fn render_tag(&mut self, element: &'a Element<'a>) -> Option<&'a Child<'a>> {
        match element.kind {
            ElementKind::Plain if matches!(element.tag, "script" | "style") => {
                if self.is_development() {
                    self.error(ErrorCode::SideEffectTag, element.span);
                }
                None
            }
            ElementKind::Plain | ElementKind::Template => Some(self.render_plain(element)),
            ElementKind::Component => Some(self.render_component(element)),
            ElementKind::Slot => Some(self.render_outlet(element)),
        }
    }
}
