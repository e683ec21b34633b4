//! A top-level `await` gives the current component back when it resumes.
//!
//! `await a` becomes `([__temp, __restore] = _withAsyncContext(() => a), await __temp, __restore())`.

use shinar_ast::{Features, Kind, Span};

use super::setup::Setup;

impl Setup<'_> {
    pub fn rewrite_awaits(&mut self) {
        let code = self.code;
        // Inner ones first, since they close first where several end together.
        let awaits = code.find_all(code.root(), Features::AWAIT, |node| code.kind(node) == Kind::AwaitExpression);
        for node in awaits.into_iter().rev() {
            self.helper("withAsyncContext");
            let (span, argument) = (code.span(node), code.argument(node));
            let statement = code.ancestors(node).find(|&outer| code.kind(outer).is_statement()).unwrap_or_default();
            let is_listed = !code.statements_if_any(code.parent(statement)).is_empty();
            let semicolon = if is_listed && code.span(statement).start == span.start { ";" } else { "" };
            let is_async = if code.text(argument).split(|c: char| !c.is_alphanumeric()).any(|word| word == "await") {
                "async "
            } else {
                ""
            };
            let (open, close) = if code.text(argument).starts_with('{') { ("(", ")") } else { ("", "") };
            let keyword = Span::new(span.start, code.next_token(span.start + "await".len() as u32));
            self.edits.replace(
                keyword,
                format!("{semicolon}(\n  ([__temp,__restore] = _withAsyncContext({is_async}() => {open}"),
            );
            let resume = match code.kind(code.parent(node)) {
                Kind::ExpressionStatement => "await __temp,\n  __restore()",
                _ => "__temp = await __temp,\n  __restore(),\n  __temp",
            };
            self.edits.insert(span.end, format!("{close})),\n  {resume}\n)"));
        }
    }
}
