//! `v-show="a"` -> `[_vShow, a]`, or on the server `{ style: a ? null : { display: "none" } }`

use crate::template::ErrorCode;
use crate::template::ast::Directive;
use crate::template::compiler::Compiler;
use crate::template::js::{Helper, Js, Property};
use crate::template::props::Builder;

impl<'a> Compiler<'a> {
    pub fn v_show(&mut self, builder: &mut Builder<'a>, directive: &'a Directive<'a>) {
        let Some(test) = directive.expression else {
            return self.error(ErrorCode::ShowWithoutExpression, directive.span);
        };
        if self.makes_html {
            let test = self.expression(test);
            let style = self.conditional(test, Js::Raw("null"), Js::Raw("{ display: \"none\" }"));
            builder.add(self, Property::named("style", style));
        } else {
            builder.props.directives.push((directive, Some(Helper::Show)));
        }
    }
}
