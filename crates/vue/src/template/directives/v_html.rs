//! `v-html="a"` -> `{ innerHTML: a }`, and `v-text="a"` -> `{ textContent: _toDisplayString(a) }`

use crate::template::ErrorCode::*;
use crate::template::ast::Directive;
use crate::template::compiler::Compiler;
use crate::template::js::{Js, Property, call};
use crate::template::props::Builder;

impl<'a> Compiler<'a> {
    pub fn v_content(&mut self, builder: &mut Builder<'a>, directive: &Directive<'a>) {
        let is_html = directive.name == "html";
        let (name, missing, crowded) = if is_html {
            ("innerHTML", HtmlWithoutExpression, HtmlWithChildren)
        } else {
            ("textContent", TextWithoutExpression, TextWithChildren)
        };
        let value = self.required(directive.expression, missing, directive.span).unwrap_or(Js::Str(""));
        if !builder.element.children.is_empty() && !builder.props.replaces_children {
            self.error(crowded, directive.span);
        }
        builder.props.replaces_children = true;
        let value = if is_html || value.is_constant() { value } else { call!(self; ToDisplayString(value)) };
        builder.add(self, Property::named(name, value));
    }
}
