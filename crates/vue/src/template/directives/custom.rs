//! `v-a:b.c="d"` -> `[_directive_a, d, "b", { c: true }]`

use crate::template::ast::Directive;
use crate::template::compiler::Compiler;
use crate::template::js::{Helper, Js, Property};
use crate::template::program::asset_variable;

impl<'a> Compiler<'a> {
    pub fn directive_arguments(&mut self, directive: &Directive<'a>, helper: Option<Helper>) -> &'a [Js<'a>] {
        let name = directive.name;
        let mut arguments = self.list();
        arguments.push(helper.map(Js::Helper).or_else(|| self.setup_variable(&["v-", name].concat())).unwrap_or_else(
            || {
                if !self.directives.contains(&name) {
                    self.directives.push(name);
                }
                Js::Raw(self.keep(asset_variable("directive", name).into()))
            },
        ));
        let value = directive.expression.map(|value| self.expression(value));
        let argument = directive.argument.map(|argument| self.expression(argument));
        let modifiers = (!directive.modifiers.is_empty()).then(|| self.modifiers_object(directive));
        let optional = [value, argument, modifiers];
        let count = optional.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        arguments.extend(optional[..count].iter().map(|it| it.unwrap_or(Js::Raw("void 0"))));
        arguments.into_bump_slice()
    }

    pub fn modifiers_object(&self, directive: &Directive<'a>) -> Js<'a> {
        let properties =
            directive.modifiers.iter().map(|modifier| Property::named(modifier.content, Js::Literal("true")));
        Js::Object(self.arena.alloc_slice_fill_iter(properties))
    }
}
