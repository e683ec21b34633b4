//! The components that are part of Vue. On the server most of them only render their children.

use super::{Output, Place, ends_with_lone_tag, is_comment, is_one_heir};
use crate::template::ErrorCode;
use crate::template::ast::{Element, Prop};
use crate::template::compiler::Compiler;
use crate::template::js::{Helper, Js, call, join};
use crate::template::props::Input;
use crate::template::text::escape_html;

/// Also finds an attribute that has no value.
pub(super) fn flag<'a>(element: &Element<'a>, name: &str) -> Option<Prop<'a>> {
    element.prop(name).or_else(|| element.attributes().find(|attribute| attribute.name == name).map(Prop::Attribute))
}

impl<'a> Compiler<'a> {
    pub(super) fn ssr_built_in(
        &mut self,
        out: &mut Output<'a>,
        element: &'a Element<'a>,
        helper: Helper,
        place: Place<'a>,
    ) {
        match helper {
            Helper::Teleport => self.ssr_teleport(out, element, place),
            Helper::Suspense => self.ssr_suspense(out, element, place),
            _ => self.in_slot_scope(element, |this| this.ssr_wrapper(out, element, helper, place)),
        }
    }

    fn ssr_teleport(&mut self, out: &mut Output<'a>, element: &'a Element<'a>, place: Place<'a>) {
        let Some(target) = element.prop("to") else {
            return self.error(ErrorCode::TeleportWithoutTarget, element.span);
        };
        let is_disabled = match flag(element, "disabled") {
            None => Js::Raw("false"),
            Some(Prop::Attribute(_)) => Js::Raw("true"),
            Some(bound) => self.prop_value(bound),
        };
        let inner = Place { takes_css_vars: place.takes_css_vars, ..place.inside() };
        let content = self.ssr_block(|this, out| this.ssr_nodes(out, element.children, inner));
        let content = join!(self; "(_push) => ", content);
        out.statement(
            call!(self; SsrRenderTeleport("_push", content, self.prop_value(target), is_disabled, "_parent")),
        );
    }

    fn ssr_suspense(&mut self, out: &mut Output<'a>, element: &'a Element<'a>, place: Place<'a>) {
        if !element.children.is_empty() {
            let bodies =
                self.ssr_slot_bodies(element, Place { takes_css_vars: place.takes_css_vars, ..place.inside() });
            let slots = self.slots(
                element,
                false,
                bodies.has_outlets,
                &mut |this, _, content| join!(this; "() => ", bodies.of(content)),
            );
            out.statement(call!(self; SsrRenderSuspense("_push", slots.js)));
        }
    }

    /// A transition, or `<KeepAlive>`.
    fn ssr_wrapper(&mut self, out: &mut Output<'a>, element: &'a Element<'a>, helper: Helper, place: Place<'a>) {
        let mut units = self.units(element.children);
        let passes_attrs = matches!(helper, Helper::Transition | Helper::KeepAlive) && place.is_top_level;
        let takes_attrs = place.takes_attrs && passes_attrs && is_one_heir(&units);
        let takes_css_vars = place.takes_css_vars && helper != Helper::TransitionGroup;
        if helper == Helper::Transition {
            units.retain(|unit| !is_comment(unit));
        }
        let mut inner = Place { parent: Some(helper), takes_attrs, takes_css_vars, ..place.inside() };
        inner.is_transitioned = inner.is_flat() && ends_with_lone_tag(&units);

        if helper == Helper::TransitionGroup {
            let Some(tag) = element.prop("tag") else { return self.ssr_units(out, &units, inner, true) };
            let name = match self.prop_value(tag) {
                Js::Str(name) => Js::Str(self.keep(escape_html(name))),
                dynamic => dynamic,
            };
            let mut inputs = self.ssr_inputs(element, place);
            inputs.retain(|input| match input {
                Input::Attribute(name, _) => *name != "tag",
                Input::Directive(directive) => !directive.binds("tag") && directive.name != "on",
                _ => true,
            });
            out.html.extend([Js::Str("<"), name]);
            if let Some(props) = self.merged_props(element, &inputs) {
                out.value(call!(self; SsrRenderAttrs(props)));
            }
            self.ssr_scope_id(out);
            out.text(&[">"]);
            self.ssr_units(out, &units, inner, false);
            out.html.extend([Js::Str("</"), name, Js::Str(">")]);
        } else {
            // Even an empty push keeps the runtime from taking the slot as empty.
            out.text(if place.is_top_of_slot { &[""] } else { &[] });
            // The browser shows the content when it starts the transition.
            let appears = helper == Helper::Transition && flag(element, "appear").is_some();
            out.text(if appears { &["<template>"] } else { &[] });
            self.ssr_units(out, &units, inner, false);
            out.text(if appears { &["</template>"] } else { &[] });
        }
    }
}
