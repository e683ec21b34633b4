//! The variables that a template declares, and the places where it uses those and others.

use shinar_ast::Span;

use super::ast::{Directive, Element, ElementKind, Expression, Node};
use super::script::Role;
use super::text;

/// A variable of `v-for` or `v-slot`.
pub struct Variable<'a> {
    pub name: &'a str,
    pub span: Span,
    pub directive: &'a Directive<'a>,
    pub element: &'a Element<'a>,
    pub references: Vec<Span>,
}

#[derive(Default)]
pub struct Variables<'a> {
    pub declared: Vec<Variable<'a>>,
    /// The uses of names that the template does not declare. The name of a component's tag is in PascalCase.
    pub free: Vec<(String, Span)>,
    /// Names that are uses only if the script declares them: `el` for `ref="el"`, and `vFocus` for `v-focus`.
    pub optional: Vec<(String, Span)>,
    /// Indices into `declared`, outermost first.
    in_sight: Vec<usize>,
}

/// The nodes must have been parsed with `ParseOptions::expressions`.
pub fn variables<'a>(nodes: &[Node<'a>]) -> Variables<'a> {
    let mut variables = Variables::default();
    variables.nodes(nodes);
    variables
}

impl<'a> Variables<'a> {
    fn nodes(&mut self, nodes: &[Node<'a>]) {
        for node in nodes {
            match *node {
                Node::Element(element) => self.element(element),
                Node::Interpolation(expression, _) => self.uses(expression),
                _ => {}
            }
        }
    }

    /// `v-if` is outside the scope of `v-for`, and the other directives are outside that of `v-slot`.
    fn element(&mut self, element: &'a Element<'a>) {
        let outer = self.in_sight.len();
        if element.kind == ElementKind::Component {
            let (tag, start) = (element.tag.split('.').next().unwrap_or_default(), element.span.start + 1);
            self.free.push((text::capitalize(&text::camelize(tag)).into(), Span::new(start, start + tag.len() as u32)));
        }
        if let Some(value) = element.attributes().find(|it| it.name == "ref").and_then(|it| it.value) {
            let quote = (value.span.end - value.span.start).saturating_sub(value.content.len() as u32) / 2;
            self.optional.push((value.content.into(), Span::new(value.span.start + quote, value.span.end - quote)));
        }
        let rank = |name| match name {
            "if" | "else-if" => 0,
            "for" => 1,
            "slot" => 3,
            _ => 2,
        };
        let mut directives: Vec<_> = element.directives().collect();
        directives.sort_by_key(|directive| rank(directive.name));
        for directive in directives {
            let (name, start) = (format!("v-{}", directive.name), directive.span.start);
            if directive.raw_name.starts_with(&name) {
                self.optional.push((text::camelize(&name).into(), Span::new(start, start + name.len() as u32)));
            }
            let parts: Vec<_> = match directive.iteration {
                Some(iteration) => {
                    [iteration.source].into_iter().chain(iteration.aliases.into_iter().flatten()).collect()
                }
                None => directive.argument.into_iter().chain(directive.expression).collect(),
            };
            parts.iter().for_each(|part| self.uses(part));
            for (name, span) in parts.iter().flat_map(|part| words(part, Role::Parameter)) {
                self.in_sight.push(self.declared.len());
                self.declared.push(Variable { name, span, directive, element, references: Vec::new() });
            }
            // `:name` is short for `:name="name"`.
            if let ("bind", Some(argument @ Expression { is_static: true, .. }), None) =
                (directive.name, directive.argument, directive.expression)
            {
                self.refer(&text::camelize(argument.content), argument.span);
            }
        }
        self.nodes(element.children);
        self.in_sight.truncate(outer);
    }

    fn uses(&mut self, expression: &Expression<'a>) {
        words(expression, Role::Free).for_each(|(name, span)| self.refer(name, span));
    }

    fn refer(&mut self, name: &str, span: Span) {
        match self.in_sight.iter().rfind(|&&index| self.declared[index].name == name) {
            Some(&index) => self.declared[index].references.push(span),
            None if matches!(name, "true" | "false" | "null" | "this") => {}
            None => self.free.push((name.into(), span)),
        }
    }
}

fn words<'a>(expression: &Expression<'a>, role: Role) -> impl Iterator<Item = (&'a str, Span)> {
    let (start, words) = (expression.span.start, expression.script.iter().flat_map(|script| script.words));
    let words = words.filter(move |word| word.role == role);
    words.map(move |word| (word.name, Span::new(start + word.span.start, start + word.span.end)))
}
