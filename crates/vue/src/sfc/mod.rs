//! A `.vue` file as its blocks.

pub(crate) mod output;

use std::borrow::Cow;

use shinar_ast::Span;

use crate::style::variables::bound_expressions;
use crate::template::ast::{Element, Node};
use crate::template::{self, Arena, ErrorCode, ParseOptions};

/// A top-level element.
pub type Block<'a> = &'a Element<'a>;

#[derive(Default)]
pub struct Descriptor<'a> {
    pub template: Option<Block<'a>>,
    pub script: Option<Block<'a>>,
    pub script_setup: Option<Block<'a>>,
    pub styles: Vec<Block<'a>>,
    pub custom_blocks: Vec<Block<'a>>,
    /// The expression of each distinct `v-bind()` in the styles.
    pub css_vars: Vec<&'a str>,
    /// Whether a scoped style has `:slotted()`.
    pub slotted: bool,
    pub errors: Vec<Error>,
}

#[derive(Debug)]
pub struct Error {
    /// Only the errors of the template parser have one.
    pub code: Option<ErrorCode>,
    pub message: Cow<'static, str>,
    pub span: Span,
}

pub fn has_attribute(block: Block, name: &str) -> bool {
    block.attributes().any(|attribute| attribute.name == name)
}

/// The value of an attribute, unless it is empty.
pub fn setting<'a>(block: Block<'a>, name: &str) -> Option<&'a str> {
    block.attribute(name).filter(|value| !value.is_empty())
}

/// Blocks that hold only whitespace are left out, unless `keeps_empty`.
pub fn parse<'a>(arena: &'a Arena, source: &'a str, options: &ParseOptions, keeps_empty: bool) -> Descriptor<'a> {
    let root = template::parse(arena, source, &ParseOptions { sfc: true, ..*options });
    let errors =
        root.errors.into_iter().map(|error| Error { code: Some(error.code), message: error.message, span: error.span });
    let mut descriptor = Descriptor { errors: errors.collect(), ..Descriptor::default() };
    for node in root.children {
        let &Node::Element(block) = node else { continue };
        let content = &source[block.inner.range()];
        if keeps_empty || block.tag == "template" || !content.trim_start().is_empty() || has_attribute(block, "src") {
            descriptor.add(block, content);
        }
    }
    descriptor.check_scripts();
    descriptor
}

impl<'a> Descriptor<'a> {
    pub fn template_nodes(&self) -> &'a [Node<'a>] {
        self.template.map_or(&[], |block| block.children)
    }

    fn add(&mut self, block: Block<'a>, content: &'a str) {
        let (slot, name) = match block.tag {
            "template" => (&mut self.template, "<template>"),
            "script" if has_attribute(block, "setup") => (&mut self.script_setup, "<script setup>"),
            "script" => (&mut self.script, "<script>"),
            "style" => return self.add_style(block, content),
            _ => return self.custom_blocks.push(block),
        };
        if slot.is_some() {
            return self.fail(block.span, format!("A component can have only one {name}."));
        }
        *slot = Some(block);
        if block.tag == "template" && has_attribute(block, "functional") {
            self.fail(block.span, "Vue 3 has no <template functional>. Use a plain <template>.");
        }
    }

    fn add_style(&mut self, block: Block<'a>, content: &'a str) {
        if has_attribute(block, "vars") {
            self.fail(block.span, "Vue 3 has no <style vars>. Use v-bind() in the style.");
        }
        for (_, expression) in bound_expressions(content) {
            if !self.css_vars.contains(&expression) {
                self.css_vars.push(expression);
            }
        }
        self.slotted |=
            has_attribute(block, "scoped") && (content.contains(":slotted(") || content.contains("::v-slotted("));
        self.styles.push(block);
    }

    fn check_scripts(&mut self) {
        if self.template.or(self.script).or(self.script_setup).is_none() {
            self.fail(Span::NONE, "A component needs a <template> or a <script>.");
        }
        let Some(setup) = self.script_setup else { return };
        if setting(setup, "src").is_some() {
            self.fail(
                setup.span,
                "<script setup> cannot have a src, because its code only has a meaning in the component.",
            );
            self.script_setup = None;
        }
        if let Some(script) = self.script.take_if(|script| setting(script, "src").is_some()) {
            self.fail(
                script.span,
                "<script> cannot have a src beside <script setup>, because the two are compiled together.",
            );
        }
    }

    fn fail(&mut self, span: Span, message: impl Into<Cow<'static, str>>) {
        self.errors.push(Error { code: None, message: message.into(), span });
    }
}

/// The `mappings` from the content of a block to the file.
pub fn block_mappings(source: &str, content: Span) -> String {
    let mut out = output::Output::new(source, content.range().len(), true);
    out.copy(content);
    out.mappings().unwrap_or_default()
}
