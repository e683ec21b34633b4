//! `v-model="a"` -> `{ modelValue: a, "onUpdate:modelValue": $event => ((a) = $event) }`, or on a form control, the
//! listener and a directive for its type.

use crate::template::ast::{Directive, Element, ElementKind, Expression, Prop};
use crate::template::compiler::Compiler;
use crate::template::js::{Helper, Js, Property, join};
use crate::template::props::Builder;
use crate::template::script::Goal;
use crate::template::{BindingType, ErrorCode, text};

impl<'a> Compiler<'a> {
    pub fn v_model(&mut self, builder: &mut Builder<'a>, directive: &'a Directive<'a>) {
        let Some(target) = directive.expression else {
            return self.error(ErrorCode::ModelWithoutExpression, directive.span);
        };
        let (value, mentions_scope) = self.watch_scope(|this| this.expression(target));
        let mut listener = match self.model_listener(target, value) {
            Ok(listener) => listener,
            Err(code) => return self.error(code, target.span),
        };
        if self.prefixes && self.caches_handlers() && !mentions_scope {
            listener = self.cache(listener);
        }
        let name = directive.argument.map(|argument| self.expression(argument));
        let event = match name {
            None => Js::Str("onUpdate:modelValue"),
            Some(Js::Str(name)) => Js::Str(self.concat(&["onUpdate:", &text::camelize(name)])),
            Some(name) => join!(self; "\"onUpdate:\" + ", name),
        };
        let is_component = builder.element.kind == ElementKind::Component;
        if is_component || name.is_some() {
            builder.add(self, Property::new(name.unwrap_or(Js::Str("modelValue")), value));
        }
        builder.add(self, Property::new(event, listener));
        if !is_component {
            let helper = self.model_helper(builder.element, directive);
            builder.props.directives.extend(helper.map(|helper| (directive, Some(helper))));
        } else if !directive.modifiers.is_empty() {
            let key = match name {
                None | Some(Js::Str("modelValue" | "model-value")) => Js::Str("modelModifiers"),
                Some(Js::Str(name)) => Js::Str(self.concat(&[name, "Modifiers"])),
                Some(name) => join!(self; name, " + \"Modifiers\""),
            };
            let entries: Vec<_> = directive.modifiers.iter().map(|it| text::quoted(it.content) + ": true").collect();
            builder.add(self, Property::new(key, Js::Literal(self.concat(&["{ ", &entries.join(", "), " }"]))));
        }
    }

    fn model_listener(&mut self, target: &Expression<'a>, value: Js<'a>) -> Result<Js<'a>, ErrorCode> {
        use BindingType::*;
        let (name, event) = (target.content.trim(), self.event_parameter());
        let variable = Js::Raw(name);
        let assignment = match self.binding(name) {
            Some(Props | PropsAliased) => return Err(ErrorCode::ModelOnProp),
            Some(LiteralConst | SetupConst) => return Err(ErrorCode::ModelOnConstant),
            _ if self.scope.contains(&name) => return Err(ErrorCode::ModelOnScopeVariable),
            Some(SetupRef) if self.options.inline => join!(self; "(", variable, ").value = $event"),
            Some(kind @ (SetupLet | SetupMaybeRef)) if self.options.inline => {
                let otherwise = if kind == SetupLet { join!(self; variable, " = $event") } else { Js::Raw("null") };
                join!(self; Helper::IsRef, "(", variable, ") ? (", variable, ").value = $event : ", otherwise)
            }
            _ if self.script(target, Goal::Expression).is_assignable(name) => {
                return Ok(join!(self; event, " => ((", value, ") = $event)"));
            }
            _ => return Err(ErrorCode::MalformedModel),
        };
        // The listener is as dynamic as the variable.
        Ok(Js::Joined(self.arena.alloc([
            event.into(),
            " => (".into(),
            Js::Open(self.arena.alloc(assignment.into())),
            ")".into(),
        ])))
    }

    fn model_helper(&mut self, element: &Element<'a>, directive: &Directive<'a>) -> Option<Helper> {
        if let Some(argument) = directive.argument {
            self.error(ErrorCode::ModelArgumentOnElement, argument.span);
        }
        let is_input = element.tag == "input" || self.options.is_custom_element.is_some_and(|test| test(element.tag));
        let failure = match (element.tag, element.prop("type"), element.attribute("type")) {
            (_, Some(Prop::Directive(_)), _) if is_input => return Some(Helper::ModelDynamic),
            (_, None, _) if is_input && element.has_computed_props() => return Some(Helper::ModelDynamic),
            (_, _, Some("radio")) if is_input => return Some(Helper::ModelRadio),
            (_, _, Some("checkbox")) if is_input => return Some(Helper::ModelCheckbox),
            (_, _, Some("file")) if is_input => ErrorCode::ModelOnFileInput,
            ("select", ..) => return Some(Helper::ModelSelect),
            (tag, ..) if is_input || tag == "textarea" => {
                // Vue looks only at the first binding, and a plain `style` is one to it.
                let value = element.directive("bind").filter(|it| it.binds("value") && self.is_development());
                let style_start = element.prop("style").map_or(u32::MAX, |style| style.span().start);
                if let Some(value) = value.filter(|value| value.span.start < style_start) {
                    self.error(ErrorCode::ValueBesideModel, value.span);
                }
                return Some(Helper::ModelText);
            }
            _ => ErrorCode::ModelOnInvalidElement,
        };
        self.error(failure, directive.span);
        None
    }
}
