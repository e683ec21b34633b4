//! `<A>b</A>` -> `_push(_ssrRenderComponent(_component_A, null, slots, _parent))`. A component may want its slots as
//! HTML or as vnodes, so each slot can give both.

use super::{Output, Place};
use crate::template::ast::{Element, Node};
use crate::template::compiler::Compiler;
use crate::template::directives::{SlotContent, Unit, is_slot_template};
use crate::template::js::{Helper, Js, call, join};
use crate::template::render::Parent;

/// The HTML of the slots of a component.
pub(super) struct Bodies<'a> {
    /// Of the children outside slot templates.
    loose: Js<'a>,
    templates: Vec<Js<'a>>,
    pub has_outlets: bool,
}

impl<'a> Bodies<'a> {
    pub fn of(&self, content: SlotContent) -> Js<'a> {
        if let SlotContent::Template(index, _) = content { self.templates[index] } else { self.loose }
    }
}

fn slot_template<'a>(node: &Node<'a>) -> Option<&'a Element<'a>> {
    if let Node::Element(element) = *node { is_slot_template(element).then_some(element) } else { None }
}

/// Beside slot templates, comments are not part of the default slot.
fn is_loose(node: &Node, has_templates: bool) -> bool {
    !has_templates || !(matches!(node, Node::Comment(_)) || slot_template(node).is_some())
}

impl<'a> Compiler<'a> {
    pub(super) fn ssr_slot_bodies(&mut self, component: &'a Element<'a>, place: Place<'a>) -> Bodies<'a> {
        let (outlets, mut templates) = (self.outlet_count, Vec::new());
        let has_templates = component.children.iter().any(|node| slot_template(node).is_some());
        let loose = self.in_slot_scope(component, |this| {
            this.ssr_block(|this, out| {
                for unit in this.units(component.children) {
                    match unit {
                        Unit::Node(node) if let Some(template) = slot_template(&node) => {
                            let write =
                                |this: &mut Self, out: &mut Output<'a>| this.ssr_nodes(out, template.children, place);
                            templates.push(this.in_slot_scope(template, |this| this.ssr_block(write)));
                        }
                        Unit::Node(node) if !is_loose(&node, has_templates) => {}
                        _ => this.ssr_units(out, &[unit], place, false),
                    }
                }
            })
        });
        Bodies { loose, templates, has_outlets: self.outlet_count > outlets }
    }

    fn slot_vnodes(&mut self, component: &'a Element<'a>, content: SlotContent<'a>) -> Js<'a> {
        let (owner, nodes) = match content {
            SlotContent::All => (component, component.children),
            SlotContent::Template(_, template) => (template, template.children),
            SlotContent::Rest => {
                let mut nodes = self.list();
                nodes.extend(component.children.iter().filter(|node| is_loose(node, true)).copied());
                (component, nodes.into_bump_slice())
            }
        };
        self.makes_html = false;
        let children = self.in_slot_scope(owner, |this| this.render_nodes(nodes, Parent::Component));
        self.makes_html = true;
        Js::Children(children)
    }

    pub(super) fn ssr_component(&mut self, out: &mut Output<'a>, element: &'a Element<'a>, place: Place<'a>) {
        let component = self.component_type(element);
        let inputs = self.ssr_inputs(element, place);
        let bodies =
            self.ssr_slot_bodies(element, Place { is_in_slot: true, is_top_of_slot: true, ..Place::default() });
        let slots = (!element.children.is_empty()).then(|| {
            self.slots(element, false, bodies.has_outlets, &mut |this, parameters, content| {
                let vnodes = join!(this; "return ", this.slot_vnodes(element, content));
                let body = this.block(&[join!(this; "if (_push) ", bodies.of(content), " else ", this.block(&[vnodes]))]);
                call!(this; WithCtx(join!(this; "(", parameters.unwrap_or("_".into()), ", _push, _parent, _scopeId) => ", body)))
            })
        });
        let slots = slots.map_or(Js::Raw("null"), |slots| slots.js);
        let props = self.merged_props(element, &inputs).unwrap_or(Js::Raw("null"));
        let context = if place.is_in_slot { "_parent, _scopeId" } else { "_parent" };
        out.statement(match component {
            Js::Call(Helper::ResolveDynamicComponent, _) => {
                call!(self; SsrRenderVNode("_push", call!(self; CreateVNode(component, props, slots)), context))
            }
            _ => join!(self; "_push(", call!(self; SsrRenderComponent(component, props, slots, context)), ")"),
        });
    }
}
