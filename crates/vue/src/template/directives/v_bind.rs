//! `:a-b.camel="c"` -> `{ aB: c }`

use crate::template::ast::{Directive, Expression, Prop};
use crate::template::compiler::Compiler;
use crate::template::js::{Code, Js, Property, call, join};
use crate::template::props::{Builder, is_dynamic_component_tag};
use crate::template::render::patch;
use crate::template::{ErrorCode, text};

impl<'a> Compiler<'a> {
    pub fn v_bind(&mut self, builder: &mut Builder<'a>, directive: &'a Directive<'a>) {
        let Some(argument) = directive.argument else {
            if let Some(object) = self.required(directive.expression, ErrorCode::BindWithoutExpression, directive.span)
            {
                self.add_spread(builder, object);
            }
            return;
        };
        match directive.static_argument() {
            Some("is") if is_dynamic_component_tag(builder.element.tag) => return,
            Some("key") => builder.props.is_keyed = true,
            Some("ref") => self.mark_ref_in_loop(builder),
            _ => {}
        }
        let value = self.bound_value(directive);
        if directive.expression.is_some_and(|value| value.content.trim_start().is_empty()) {
            self.error(ErrorCode::BindWithoutExpression, directive.span);
        }
        let name = self.expression(argument);
        let is_simple = matches!(name, Js::Code(Code { is_simple: true, .. }));
        let mut key = match name {
            key @ Js::Str(_) => key,
            _ if argument.content.is_empty() => Js::Raw("\"\""),
            key => join!(self; "(", key, ") || \"\""),
        };
        if directive.has_modifier("camel") {
            key = if let Js::Str(name) = key {
                Js::Str(self.keep(text::camelize(name)))
            } else {
                call!(self; Camelize(key))
            };
        }
        for (modifier, sign) in [("prop", "."), ("attr", "^")] {
            if directive.has_modifier(modifier) && !self.options.ssr {
                key = match key {
                    Js::Str(name) => Js::Str(self.concat(&[sign, name])),
                    _ if is_simple => join!(self; "`", sign, "${", key, "}`"),
                    _ => join!(self; Js::Str(sign), " + (", key, ")"),
                };
            }
        }
        if directive.has_modifier("prop") {
            builder.props.flags |= patch::HYDRATED_PROP;
        }
        builder.add(self, Property::new(key, value));
    }

    /// `:a-b` alone is `:a-b="aB"`.
    pub fn bound_value(&mut self, directive: &Directive<'a>) -> Js<'a> {
        match (directive.expression, directive.argument) {
            (Some(value), _) if value.content.trim_start().is_empty() => Js::Str(""),
            (Some(value), _) => self.expression(value),
            (None, Some(name)) if name.is_static => {
                self.expression(&Expression::code(self.keep(text::camelize(name.content)), name.span))
            }
            (None, argument) => {
                self.error(ErrorCode::DynamicSameNameBinding, argument.map_or(directive.span, |it| it.span));
                Js::Str("")
            }
        }
    }

    pub fn prop_value(&mut self, prop: Prop<'a>) -> Js<'a> {
        match prop {
            Prop::Attribute(attribute) => Js::Str(attribute.value.map_or("", |value| value.content)),
            Prop::Directive(directive) => self.bound_value(directive),
        }
    }
}
