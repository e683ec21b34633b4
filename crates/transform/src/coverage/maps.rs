//! The coverage of a file in istanbul's format. Its hash is of this very text, so the order of the keys matters.

use std::ops::Range;

use shinar_ast::literal::quote;
use shinar_ast::{LineIndex, Position, Span, Tree};

use super::CoverageOptions;
use super::survey::Survey;
use crate::prelude::*;

/// Istanbul finds the coverage in compiled code by the key `_coverageSchema`, and reads it only if it has this value.
const SCHEMA: &str = "1a1c01bbd47fc00a2c39e90264f33305004495a9";

/// The place of an `else` that is not written, as JSON and as JavaScript.
const NOWHERE: [&str; 2] =
    [r#"{"start":{},"end":{}}"#, "{start:{line:undefined,column:undefined},end:{line:undefined,column:undefined}}"];

pub(super) struct Data {
    pub json: String,
    /// Where `json` has the map of branches.
    branches: Range<usize>,
}

impl Data {
    pub fn new(tree: &Tree, survey: &Survey, options: &CoverageOptions) -> Self {
        let mut out = Writer { text: String::new(), lines: LineIndex::new(tree.original_text()) };
        // A branch whose arms are all ignored is left out, but keeps its number.
        let branches = || survey.branches.iter().enumerate().filter(|(_, branch)| !branch.arms.is_empty());
        out.push(r#"{"path":"#).push(&quoted(&options.path));
        out.table("statementMap", survey.statements.iter().enumerate(), |out, _, &span| out.span(span));
        out.table("fnMap", survey.functions.iter().enumerate(), |out, index, &node| out.function(tree, index, node));
        let start = out.text.len();
        out.table("branchMap", branches(), |out, _, branch| {
            out.push(r#"{"loc":"#).span(branch.span).push(r#","type":""#).push(branch.kind).push(r#"","locations":"#);
            out.array(&branch.arms, Writer::span).close_with_line(branch.span)
        });
        let end = out.text.len();
        out.table("s", survey.statements.iter().enumerate(), |out, _, _| out.push("0"));
        out.table("f", survey.functions.iter().enumerate(), |out, _, _| out.push("0"));
        out.table("b", branches(), |out, _, branch| out.array(&branch.arms, |out, _| out.push("0")));
        if let Some(map) = &options.input_map {
            out.push(r#","inputSourceMap":"#).push(map);
        }
        out.push("}");
        Self { json: out.text, branches: start..end }
    }

    /// Tells two versions of a file apart.
    pub fn hash(&self) -> String {
        let mut hash = sha1_smol::Sha1::from(self.unclosed());
        hash.update(format!(r#","_coverageSchema":"{SCHEMA}"}}"#).as_bytes());
        hash.digest().to_string()
    }

    /// The object as JavaScript, with its schema and its hash.
    pub fn literal(&self, hash: &str) -> String {
        let (text, Range { start, end }) = (self.unclosed(), self.branches.clone());
        let branches = text[start..end].replace(NOWHERE[0], NOWHERE[1]);
        // JSON may have these in a string, and ES5 may not.
        let rest = text[end..].replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029");
        format!(r#"{}{branches}{rest},_coverageSchema:"{SCHEMA}",hash:"{hash}"}}"#, &text[..start])
    }

    fn unclosed(&self) -> &str {
        &self.json[..self.json.len() - 1]
    }
}

pub(super) fn quoted(text: &str) -> String {
    quote(text.chars().map(u32::from))
}

struct Writer {
    text: String,
    lines: LineIndex,
}

impl Writer {
    fn push(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.push(itoa::Buffer::new().format(number))
    }

    /// A property whose value is an object with numbers for keys.
    fn table<T>(
        &mut self,
        name: &str,
        rows: impl Iterator<Item = (usize, T)>,
        write: impl Fn(&mut Self, usize, T) -> &mut Self,
    ) {
        self.push(",\"").push(name).push("\":{");
        for (count, (index, row)) in rows.enumerate() {
            write(self.push(if count == 0 { "\"" } else { ",\"" }).number(index).push("\":"), index, row);
        }
        self.push("}");
    }

    fn array(&mut self, spans: &[Span], write: impl Fn(&mut Self, Span) -> &mut Self) -> &mut Self {
        for (count, &span) in spans.iter().enumerate() {
            write(self.push(if count == 0 { "[" } else { "," }), span);
        }
        self.push("]")
    }

    fn function(&mut self, tree: &Tree, index: usize, node: NodeId) -> &mut Self {
        self.push(r#"{"name":""#);
        if let Some(id) = tree.id_if_any(node).get() {
            self.push(tree.name_text(id)).push(r#"","decl":"#).span(tree.span(id));
        } else {
            let start = self.lines.position(tree.span(node).start);
            self.push("(anonymous_").number(index).push(r#")","decl":"#);
            self.range(start, Position { column: start.column + 1, ..start });
        }
        let body = tree.span(tree.body(node));
        self.push(r#","loc":"#).span(body).close_with_line(body)
    }

    /// Ends an entry with the line on which it starts.
    fn close_with_line(&mut self, span: Span) -> &mut Self {
        let line = self.lines.position(span.start).line;
        self.push(r#","line":"#).number(line).push("}")
    }

    fn span(&mut self, span: Span) -> &mut Self {
        if span.is_none() {
            return self.push(NOWHERE[0]);
        }
        self.range(self.lines.position(span.start), self.lines.position(span.end))
    }

    fn range(&mut self, start: Position, end: Position) -> &mut Self {
        self.push(r#"{"start":{"line":"#).number(start.line).push(r#","column":"#).number(start.column);
        self.push(r#"},"end":{"line":"#).number(end.line).push(r#","column":"#).number(end.column).push("}}")
    }
}
