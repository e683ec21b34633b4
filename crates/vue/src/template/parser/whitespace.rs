//! Drops the whitespace that only lays out the source, and shortens the rest.

use super::Parser;
use crate::template::ast::Node;
use crate::template::text::{is_all_space, is_space};

impl<'a> Parser<'a, '_> {
    /// Tidies the siblings from `first` on.
    pub(super) fn condense(&mut self, first: usize) {
        let should_condense = !self.options.preserve_whitespace;
        let mut kept = first;
        for index in first..self.nodes.len() {
            let mut node = self.nodes[index];
            if let Node::Text(text) = &mut node {
                if self.pre_depth > 0 {
                    text.content = self.arena.alloc_str(&text.content.replace("\r\n", "\n"));
                } else if is_all_space(text.content) {
                    let is_layout = match (self.nodes[first..kept].last(), self.nodes.get(index + 1)) {
                        (None, _) | (_, None) => true,
                        (Some(Node::Element(_)), Some(Node::Element(_))) => {
                            should_condense && text.content.bytes().any(|byte| byte == b'\n' || byte == b'\r')
                        }
                        (Some(Node::Element(_) | Node::Comment(_)), Some(Node::Element(_) | Node::Comment(_))) => {
                            should_condense
                        }
                        _ => false,
                    };
                    if is_layout {
                        continue;
                    }
                    text.content = " ";
                } else if should_condense {
                    text.content = self.single_spaced(text.content);
                }
            }
            self.nodes[kept] = node;
            kept += 1;
        }
        self.nodes.truncate(kept);
    }

    /// Turns each run of whitespace into one space.
    pub(super) fn single_spaced(&self, text: &'a str) -> &'a str {
        let mut previous = 0;
        if text.bytes().all(|byte| byte >= b' ' && (std::mem::replace(&mut previous, byte), byte) != (b' ', b' ')) {
            return text;
        }
        let mut result = bumpalo::collections::String::with_capacity_in(text.len(), self.arena);
        for word in text.split_ascii_whitespace() {
            if !result.is_empty() || is_space(text.as_bytes()[0]) {
                result.push(' ');
            }
            result.push_str(word);
        }
        if text.bytes().next_back().is_some_and(is_space) {
            result.push(' ');
        }
        result.into_bump_str()
    }
}
