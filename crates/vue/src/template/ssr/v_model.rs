//! `v-model` on a form control -> its `value`, `checked` or `selected`.

use super::Output;
use crate::template::ErrorCode;
use crate::template::ast::{Directive, Element, Prop};
use crate::template::compiler::Compiler;
use crate::template::js::{Helper, Js, Property, call, join};
use crate::template::props::Builder;

impl<'a> Compiler<'a> {
    fn value_or(&mut self, element: &Element<'a>, name: &str, default: &'a str) -> Js<'a> {
        element.prop(name).map_or(Js::Raw(default), |prop| self.prop_value(prop))
    }

    pub fn ssr_model_props(&mut self, builder: &mut Builder<'a>, directive: &Directive<'a>) {
        let element = builder.element;
        let is_input = self.is_like_input(element);
        if !is_input && !matches!(element.tag, "textarea" | "select") {
            return self.error(ErrorCode::ModelOnInvalidElement, directive.span);
        }
        let Some(model) = self.required(directive.expression, ErrorCode::ModelWithoutExpression, directive.span) else {
            return;
        };
        match (if is_input { "input" } else { element.tag }, element.prop("type"), element.attribute("type")) {
            ("select", ..) | ("input", Some(Prop::Directive(_)), _) | ("input", _, Some("checkbox")) => {}
            ("input", None, _) if element.has_computed_props() || builder.inherits => {}
            ("input", _, Some("radio")) => {
                let checked = call!(self; SsrLooseEqual(model, self.value_or(element, "value", "undefined")));
                builder.add(self, Property::named("checked", checked));
            }
            ("input", _, Some("file")) => self.error(ErrorCode::ModelOnFileInput, directive.span),
            _ => {
                if let Some(value) = element.prop("value") {
                    self.error(ErrorCode::ValueBesideModel, value.span());
                }
                if is_input {
                    builder.add(self, Property::named("value", model));
                }
            }
        }
    }

    /// For a checkbox, or an input whose type is only known at run time.
    pub(super) fn ssr_dynamic_model(&mut self, out: &mut Output<'a>, element: &Element<'a>, directive: &Directive<'a>) {
        let is_dynamic =
            matches!(element.prop("type"), Some(Prop::Directive(_))) || element.attribute("type") == Some("checkbox");
        if let Some(model) = directive.expression.filter(|_| is_dynamic && self.is_like_input(element)) {
            let mut arguments = self.list();
            arguments.extend([
                self.value_or(element, "type", ""),
                self.expression(model),
                self.value_or(element, "value", "undefined"),
            ]);
            arguments.extend(element.prop("true-value").map(|value| self.prop_value(value)));
            out.value(Js::Call(Helper::SsrRenderDynamicModel, arguments.into_bump_slice()));
        }
    }

    pub(super) fn ssr_selected(&mut self, out: &mut Output<'a>, option: &Element<'a>, model: Js<'a>) {
        if option.attributes().all(|attribute| attribute.name != "selected") {
            let value = self.value_or(option, "value", "null");
            let (is_among, is_same) =
                (call!(self; SsrLooseContain(model, value)), call!(self; SsrLooseEqual(model, value)));
            out.value(self.boolean_attribute(
                "selected",
                self.conditional(join!(self; "Array.isArray(", model, ")"), is_among, is_same),
            ));
        }
    }
}
