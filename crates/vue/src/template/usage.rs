//! Which variables of the script a template needs.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::ast::{Expression, Node};
use super::script::Role;
use super::{html, text};

#[derive(Debug, Default)]
pub struct Usage<'a> {
    /// The names in expressions and `ref` attributes, and the variables that tags and custom directives may mean.
    pub identifiers: FxHashSet<Cow<'a, str>>,
    /// The variables that are the whole value of a `v-model`.
    pub models: FxHashSet<&'a str>,
}

/// The nodes must have been parsed with `ParseOptions::expressions`.
pub fn usage<'a>(nodes: &[Node<'a>]) -> Usage<'a> {
    let mut usage = Usage::default();
    usage.add_nodes(nodes);
    usage
}

impl<'a> Usage<'a> {
    fn add_nodes(&mut self, nodes: &[Node<'a>]) {
        for node in nodes {
            let element = match *node {
                Node::Element(element) => element,
                Node::Interpolation(expression, _) => {
                    self.add_expression(expression);
                    continue;
                }
                _ => continue,
            };
            let tag = element.tag.split('.').next().unwrap_or_default();
            if !html::is_native_tag(tag) && !html::is_transition(tag) {
                let name = text::camelize(tag);
                self.identifiers.insert(text::capitalize(&name).into_owned().into());
                self.identifiers.insert(name);
            }
            self.identifiers.extend(element.attribute("ref").map(Cow::from));
            for directive in element.directives() {
                if !html::is_built_in_directive(directive.name) {
                    self.identifiers.insert(format!("v{}", text::capitalize(&text::camelize(directive.name))).into());
                }
                let value = directive.iteration.map(|iteration| iteration.source).or(directive.expression);
                directive.argument.into_iter().chain(value).for_each(|expression| self.add_expression(expression));
                match (directive.name, value) {
                    ("bind", None) => self.identifiers.extend(directive.static_argument().map(text::camelize)),
                    ("model", Some(value)) if text::is_simple_identifier(value.content.trim()) => {
                        self.models.insert(value.content.trim());
                    }
                    _ => {}
                }
            }
            self.add_nodes(element.children);
        }
    }

    fn add_expression(&mut self, expression: &Expression<'a>) {
        let words = expression.script.iter().flat_map(|script| script.words);
        self.identifiers.extend(words.filter(|word| word.role == Role::Free).map(|word| Cow::from(word.name)));
    }
}
