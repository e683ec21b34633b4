//! `@click.stop="a++"` -> `{ onClick: _withModifiers($event => (a++), ["stop"]) }`

use crate::template::ast::{Directive, ElementKind, Expression};
use crate::template::compiler::Compiler;
use crate::template::js::{Constancy, Js, Property, call, join};
use crate::template::props::Builder;
use crate::template::script::{Goal, Shape};
use crate::template::{ErrorCode, text};

impl<'a> Compiler<'a> {
    pub fn v_on(&mut self, builder: &mut Builder<'a>, directive: &'a Directive<'a>) {
        let element = builder.element;
        let Some(event) = directive.argument else {
            if let Some(object) = self.required(directive.expression, ErrorCode::OnWithoutExpression, directive.span) {
                let is_component = element.kind == ElementKind::Component;
                builder.spread(if is_component {
                    call!(self; ToHandlers(object))
                } else {
                    call!(self; ToHandlers(object, "true"))
                });
            }
            return;
        };
        if directive.expression.is_none() && directive.modifiers.is_empty() {
            self.error(ErrorCode::OnWithoutExpression, directive.span);
        }
        let key = self.listener_key(event, element.kind);
        builder.props.needs_block |= matches!(key, Js::Str("onVnodeBeforeUpdate")) && !element.children.is_empty();
        let (value, can_cache) = match directive.expression.filter(|handler| !handler.content.trim_start().is_empty()) {
            Some(handler) => self.handler(handler, element.kind),
            None => (Js::Raw("() => {}"), self.caches_handlers()),
        };
        let mut property = Property { key, value, is_handler: true };
        if !directive.modifiers.is_empty() && !self.makes_html {
            self.apply_modifiers(&mut property, directive);
        }
        if can_cache {
            property.value = self.cache(property.value);
        }
        if event.is_static { builder.add(self, property) } else { builder.spread(self.object(&[property])) }
    }

    fn listener_key(&mut self, event: &Expression<'a>, kind: ElementKind) -> Js<'a> {
        if !event.is_static {
            return call!(self; ToHandlerKey(self.expression(event)));
        }
        if event.content.starts_with("vnode") && self.is_development() {
            self.error(ErrorCode::OldVnodeHook, event.span);
        }
        let name = event.content.strip_prefix("vue:").map_or(event.content, |hook| self.concat(&["vnode-", hook]));
        // The events of custom elements are case-sensitive.
        if kind == ElementKind::Plain
            && !name.starts_with("vnode")
            && name.bytes().any(|byte| byte.is_ascii_uppercase())
        {
            return Js::Str(self.concat(&["on:", name]));
        }
        Js::Str(self.concat(&["on", &text::capitalize(&text::camelize(name))]))
    }

    /// Gives the function, and whether one copy of it can serve every render.
    fn handler(&mut self, handler: &Expression<'a>, kind: ElementKind) -> (Js<'a>, bool) {
        let has_statements = handler.content.contains(';');
        let goal = if has_statements && self.prefixes { Goal::Statements } else { Goal::Expression };
        let script = self.script(handler, goal);
        let handler = Expression { script: Some(script), ..*handler };
        let is_member = script.is_assignable(handler.content);
        let is_statement = !is_member && script.shape != Shape::Function;
        let (code, mentions_scope) = self.watch_scope(|this| {
            let outer = this.scope.len();
            this.scope.extend(is_statement.then_some("$event"));
            let code = Js::Code(this.code(&handler, goal));
            this.scope.truncate(outer);
            code
        });
        // A component may look at how many parameters its listener has, so a method is passed as it is.
        let can_cache = self.prefixes
            && self.caches_handlers()
            && code.simple_constancy() == Constancy::Dynamic
            && !(is_member && kind == ElementKind::Component)
            && !mentions_scope;
        let function = if is_statement {
            let (open, close) = if has_statements { (" => {", "}") } else { (" => (", ")") };
            join!(self; self.event_parameter(), open, code, close)
        } else if is_member && can_cache {
            let note = if self.options.is_ts { "\n//@ts-ignore\n" } else { "" };
            join!(self; note, "(...args) => (", code, " && ", code, "(...args))")
        } else {
            code
        };
        (function, can_cache)
    }

    pub fn event_parameter(&self) -> &'static str {
        if self.options.is_ts { "($event: any)" } else { "$event" }
    }

    fn apply_modifiers(&self, property: &mut Property<'a>, directive: &Directive<'a>) {
        let is_keyboard = property
            .name()
            .map(|name| ["onkeyup", "onkeydown", "onkeypress"].iter().any(|it| name.eq_ignore_ascii_case(it)));
        let (mut guards, mut keys, mut suffix) = (self.list(), self.list(), String::new());
        for modifier in directive.modifiers.iter().map(|modifier| modifier.content) {
            match modifier {
                "passive" | "once" | "capture" => suffix += &text::capitalize(modifier),
                "stop" | "prevent" | "self" | "ctrl" | "shift" | "alt" | "meta" | "exact" | "middle" => {
                    guards.push(modifier)
                }
                _ => {
                    guards.extend(
                        (matches!(modifier, "left" | "right") && is_keyboard != Some(true)).then_some(modifier),
                    );
                    keys.extend((is_keyboard != Some(false)).then_some(modifier));
                }
            }
        }
        // Browsers send no click for these buttons.
        for (button, event) in [("right", "onContextmenu"), ("middle", "onMouseup")] {
            property.key = match property.key {
                key if !guards.contains(&button) => key,
                Js::Str(name) => Js::Str(if name.eq_ignore_ascii_case("onclick") { event } else { name }),
                key => join!(self; "(", key, ") === \"onClick\" ? ", Js::Str(event), " : (", key, ")"),
            };
        }
        if !guards.is_empty() {
            property.value = call!(self; WithModifiers(property.value, self.strings(&guards)));
        }
        if !keys.is_empty() {
            property.value = call!(self; WithKeys(property.value, self.strings(&keys)));
        }
        property.key = match property.key {
            key if suffix.is_empty() => key,
            Js::Str(name) => Js::Str(self.concat(&[name, &suffix])),
            key => join!(self; "(", key, ") + ", Js::Str(self.keep(suffix.into()))),
        };
    }
}
