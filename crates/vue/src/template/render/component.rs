//! `<A b="c">d</A>` -> `_createVNode(_component_A, { b: "c" }, { default: _withCtx(() => [d]), _: 1 })`

use super::{Child, Children, Kind, Parent, patch};
use crate::template::ErrorCode;
use crate::template::ast::Element;
use crate::template::compiler::Compiler;
use crate::template::directives::SlotContent;
use crate::template::js::{Helper, Js, call, join};
use crate::template::program::asset_variable;
use crate::template::props::{Input, is_dynamic_component_tag};

fn name_of<'a>(element: &Element<'a>) -> &'a str {
    let alias = element.attribute("is").filter(|_| !is_dynamic_component_tag(element.tag));
    alias.and_then(|is| is.strip_prefix("vue:")).unwrap_or(element.tag)
}

pub fn built_in(element: &Element) -> Option<Helper> {
    Some(match name_of(element) {
        "Teleport" | "teleport" => Helper::Teleport,
        "Suspense" | "suspense" => Helper::Suspense,
        "KeepAlive" | "keep-alive" => Helper::KeepAlive,
        "BaseTransition" | "base-transition" => Helper::BaseTransition,
        "Transition" | "transition" => Helper::Transition,
        "TransitionGroup" | "transition-group" => Helper::TransitionGroup,
        _ => return None,
    })
}

fn has_several_roots(children: &Children, is_branch: bool) -> bool {
    let is_blank = |child: &Child| matches!(child.kind, Kind::Text { parts: [Js::Str(" ")], .. });
    let mut roots = children.without_comments().filter(|child| !is_blank(child));
    match (roots.next().map(|root| &root.kind), roots.next()) {
        (Some(Kind::Branches(branches)), None) => branches.iter().any(|branch| has_several_roots(branch, true)),
        (Some(Kind::Text { parts, .. }), None) => parts.len() > 1 && !is_branch,
        (Some(kind), None) => matches!(kind, Kind::Loop { .. }),
        _ => true,
    }
}

impl<'a> Compiler<'a> {
    /// The value that a tag stands for.
    pub fn component_type(&mut self, element: &Element<'a>) -> Js<'a> {
        if is_dynamic_component_tag(element.tag)
            && let Some(is) = element.prop("is")
        {
            return call!(self; ResolveDynamicComponent(self.prop_value(is)));
        }
        let name = name_of(element);
        if let Some(known) = built_in(element).map(Js::Helper).or_else(|| self.setup_variable(name)) {
            return known;
        }
        if let Some(dot) = name.find('.')
            && let Some(namespace) = self.setup_variable(&name[..dot])
        {
            return join!(self; namespace, &name[dot..]);
        }
        if !self.components.contains(&name) {
            self.components.push(name);
        }
        Js::Raw(self.keep(asset_variable("component", name).into()))
    }

    pub(super) fn render_component(&mut self, element: &'a Element<'a>) -> &'a Child<'a> {
        let mut inputs = self.inputs(element);
        let (helper, outlets) = (built_in(element), self.outlet_count);
        let parent = if helper == Some(Helper::Transition) { Parent::Transition } else { Parent::Component };
        let (children, mentions_scope) =
            self.watch_scope(|this| this.in_slot_scope(element, |this| this.render_nodes(element.children, parent)));
        let items = children.items.get();
        if parent == Parent::Transition && !element.children.is_empty() {
            if self.is_development() && has_several_roots(children, false) {
                self.error(ErrorCode::TransitionChildren, element.inner);
            }
            if items.first().and_then(|child| child.source?.directive("show")).is_some() {
                inputs.push(Input::Attribute("persisted", None));
            }
        }
        let tag = self.component_type(element);
        let mut props = self.props(element, &inputs);
        let is_dynamic = is_dynamic_component_tag(element.tag) && element.prop("is").is_some();
        let mut is_block = is_dynamic || matches!(helper, Some(Helper::Teleport | Helper::Suspense));
        let content = match helper {
            _ if items.is_empty() || props.replaces_children => None,
            Some(Helper::Teleport) => Some(Js::Children(children)),
            Some(Helper::KeepAlive) => {
                if items.len() > 1 && self.is_development() {
                    self.error(ErrorCode::KeepAliveChildren, element.inner);
                }
                is_block = true;
                props.flags |= patch::DYNAMIC_SLOTS;
                Some(Js::Children(children))
            }
            _ => {
                let (slots, is_dynamic) =
                    self.render_slots(element, children, mentions_scope, self.outlet_count > outlets);
                props.flags |= if is_dynamic { patch::DYNAMIC_SLOTS } else { 0 };
                Some(slots)
            }
        };
        let vnode = self.vnode(element, tag, props, content, is_block);
        self.child_of(element, Js::VNode(vnode), Kind::Component { vnode, children })
    }

    fn render_slots(
        &mut self,
        element: &'a Element<'a>,
        children: &'a Children<'a>,
        mentions_scope: bool,
        has_outlets: bool,
    ) -> (Js<'a>, bool) {
        let (mut templates, mut rest, mut shareable) = (self.list(), self.list(), self.list());
        for child in children.without_comments() {
            if let Kind::SlotTemplate(content) = child.kind { templates.push(content) } else { rest.push(child) }
        }
        let rest = rest.into_bump_slice();
        let slots = self.slots(element, mentions_scope, has_outlets, &mut |this, parameters, content| {
            let (list, can_share) = match content {
                SlotContent::All => (
                    children,
                    element
                        .directive("slot")
                        .is_none_or(|it| it.argument.is_none() || it.static_argument() == Some("default")),
                ),
                SlotContent::Rest => (this.children(rest), false),
                SlotContent::Template(index, template) => {
                    (templates[index], template.directive("slot").is_some_and(|it| it.argument.is_some()))
                }
            };
            shareable.extend(can_share.then_some(list));
            call!(this; WithCtx(join!(this; "(", parameters.unwrap_or(Js::Raw("")), ") => ", Js::Children(list))))
        });
        shareable.iter().for_each(|list| list.can_share_cache.set(matches!(slots.js, Js::Object(_))));
        (slots.js, slots.is_dynamic)
    }
}
