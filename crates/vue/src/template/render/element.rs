//! `<p :id="a">b</p>` -> `_createElementVNode("p", { id: a }, "b", 8, ["id"])`

use super::{Child, Kind, Parent, VNode, patch};
use crate::template::ast::Element;
use crate::template::compiler::Compiler;
use crate::template::js::{Constancy, Js};
use crate::template::props::{self, Input, Props};

impl<'a> Compiler<'a> {
    pub(super) fn render_plain(&mut self, element: &'a Element<'a>) -> &'a Child<'a> {
        self.check_nesting(element);
        let inputs = self.inputs(element).into_bump_slice();
        // A custom directive may add to the element, and setting its text would wipe that out.
        let takes_text = element.tag != "template"
            && element.directives().all(|directive| {
                matches!(
                    directive.name,
                    "bind" | "on" | "if" | "else-if" | "else" | "for" | "model" | "show" | "cloak" | "html" | "text"
                )
            });
        let children = self.render_nodes(element.children, if takes_text { Parent::TakesText } else { Parent::Other });
        let mut props = self.props(element, inputs);
        if props.replaces_children {
            children.items.set(&[]);
        }
        let content = match children.items.get() {
            [] => None,
            [Child { kind: Kind::Text { is_bare: true, constancy, .. }, js, .. }] => {
                props.flags |= if *constancy == Constancy::Dynamic { patch::TEXT } else { 0 };
                Some(js.get())
            }
            _ => {
                children.can_share_cache.set(true);
                Some(Js::Children(children))
            }
        };
        // Their descendants are in another namespace, which the runtime only passes down through blocks.
        let is_foreign = matches!(element.tag, "svg" | "foreignObject" | "math");
        let vnode = self.vnode(element, Js::Str(element.tag), props, content, is_foreign);

        let has_bindings = || inputs.iter().any(|input| !matches!(input, Input::Attribute(..)));
        let constancy = if vnode.flags.get() != 0 || (vnode.is_block.get() && (!is_foreign || has_bindings())) {
            Constancy::Dynamic
        } else {
            children
                .items
                .get()
                .iter()
                .map(|child| child.constancy())
                .fold(props::constancy(vnode.props.get()), Ord::min)
        };
        if self.hoists_static && constancy > Constancy::Dynamic {
            vnode.is_block.set(false);
        }
        self.child_of(element, Js::VNode(vnode), Kind::Element { vnode, children, inputs, constancy })
    }

    pub(super) fn vnode(
        &mut self,
        element: &Element,
        tag: Js<'a>,
        props: Props<'a>,
        children: Option<Js<'a>>,
        is_block: bool,
    ) -> &'a VNode<'a> {
        let directives = (!props.directives.is_empty()).then(|| {
            let entries = props.directives.iter().map(|&(it, helper)| Js::Array(self.directive_arguments(it, helper)));
            let entries: Vec<_> = entries.collect();
            Js::Array(self.arena.alloc_slice_copy(&entries))
        });
        let needs_own_block = props.needs_block || props.is_keyed;
        self.arena.alloc(VNode {
            tag,
            props: props.value.into(),
            children,
            flags: (props.flags | if props.needs_patch && !needs_own_block { patch::NEED_PATCH } else { 0 }).into(),
            dynamic_names: (!props.dynamic_names.is_empty()).then(|| self.strings(&props.dynamic_names)).into(),
            directives,
            is_component: !matches!(tag, Js::Str(_)),
            is_block: (is_block || needs_own_block).into(),
            needs_block: (is_block && matches!(tag, Js::Str(_))) || props.needs_block,
            needs_patch: props.needs_patch && props.flags & !patch::NEED_HYDRATION == 0,
            origin: Some(element.span.start),
        })
    }
}
