//! JSON values and source positions. A library's writer would not do: strings here may have lone surrogates.

use shinar_ast::literal::{JsString, number_to_string, quote};
use shinar_ast::{LineIndex, Span, Tree};

use crate::Options;
use crate::comments::Attachments;

pub(crate) struct Writer<'a> {
    pub tree: &'a Tree,
    pub options: &'a Options,
    pub attachments: Attachments,
    lines: LineIndex,
    /// Every value in it is followed by a comma, which closing an object or array takes back.
    out: String,
}

impl<'a> Writer<'a> {
    pub fn new(tree: &'a Tree, options: &'a Options) -> Self {
        let attachments = if options.detach_comments { Attachments::default() } else { Attachments::of(tree) };
        let source = tree.source_text();
        Self {
            tree,
            options,
            attachments,
            lines: LineIndex::new(source),
            out: String::with_capacity(source.len() * 16),
        }
    }

    pub fn finish(mut self) -> String {
        self.out.pop();
        self.out
    }

    /// Starts a property, whose value must come next.
    pub fn key(&mut self, key: &str) -> &mut Self {
        self.out.extend(["\"", key, "\":"]);
        self
    }

    pub fn literal(&mut self, json: &str) {
        self.out.extend([json, ","]);
    }

    pub fn null(&mut self) {
        self.literal("null");
    }

    pub fn boolean(&mut self, value: bool) {
        self.literal(if value { "true" } else { "false" });
    }

    pub fn integer(&mut self, value: u32) {
        self.literal(itoa::Buffer::new().format(value));
    }

    pub fn number(&mut self, value: f64) {
        let magnitude = if value.is_finite() { number_to_string(value.abs()) } else { "1e999".into() };
        self.literal(&if value.is_sign_negative() { format!("-{magnitude}") } else { magnitude });
    }

    pub fn string(&mut self, text: &str) {
        if text.bytes().all(|byte| byte >= b' ' && byte != b'"' && byte != b'\\') {
            self.out.extend(["\"", text, "\","]);
        } else {
            self.literal(&quote(text.chars().map(u32::from)));
        }
    }

    pub fn js_string(&mut self, value: &JsString) {
        self.literal(&quote(value.code_points()));
    }

    pub fn object(&mut self, properties: impl FnOnce(&mut Self)) {
        self.enclose('{', properties, "},");
    }

    pub fn array(&mut self, items: impl FnOnce(&mut Self)) {
        self.enclose('[', items, "],");
    }

    fn enclose(&mut self, open: char, contents: impl FnOnce(&mut Self), close: &str) {
        self.out.push(open);
        contents(self);
        if self.out.ends_with(',') {
            self.out.pop();
        }
        self.out.push_str(close);
    }

    /// An object with a `type` and a position.
    pub fn typed(&mut self, type_name: &str, span: Span, properties: impl FnOnce(&mut Self)) {
        self.object(|this| {
            this.key("type").string(type_name);
            this.position(span, None);
            properties(this);
        });
    }

    pub fn offset(&mut self, offset: u32) {
        self.integer(self.lines.utf16_offset(offset));
    }

    /// `start`, `end` and `loc`.
    pub fn position(&mut self, span: Span, identifier_name: Option<&str>) {
        let (start, end) = (self.lines.position(span.start), self.lines.position(span.end));
        self.key("start").integer(start.index);
        self.key("end").integer(end.index);
        self.key("loc").object(|this| {
            for (key, position) in [("start", start), ("end", end)] {
                this.key(key).object(|this| {
                    this.key("line").integer(position.line);
                    this.key("column").integer(position.column);
                    this.key("index").integer(position.index);
                });
            }
            if let Some(filename) = &this.options.source_filename {
                this.key("filename").string(filename);
            }
            if let Some(name) = identifier_name {
                this.key("identifierName").string(name);
            }
        });
        if self.options.ranges {
            self.key("range").array(|this| [start, end].iter().for_each(|position| this.integer(position.index)));
        }
    }
}
