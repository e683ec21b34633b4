//! One parsed script, and the questions that every part of the compiler asks of it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use compact_str::CompactString;
use shinar_ast::{Error, Flags, Kind, LineIndex, NodeId, Span, Tree};
use shinar_parser::{Decorators, Options};

use super::Block;

pub type Result<T, E = Error> = std::result::Result<T, E>;

thread_local! {
    /// A component has two scripts at most.
    static SPARE_TREES: RefCell<Vec<Tree>> = const { RefCell::new(Vec::new()) };
}

pub struct Code {
    tree: Tree,
    /// Where it is in its file. The places in the tree count from the start of this.
    pub extent: Span,
    /// The file, unless that is the component being compiled.
    file: Option<Rc<str>>,
}

/// Syntax that a script has beyond what its `lang` implies.
#[derive(Clone, Copy, Default)]
pub struct Syntax {
    pub jsx: bool,
    pub typescript: bool,
    pub decorators: Decorators,
    pub import_assertions: bool,
}

impl Code {
    /// `lang` is that of a block, or the extension of a file.
    pub fn parse(source: &str, Block { span, lang }: Block, syntax: Syntax, file: Option<Rc<str>>) -> Result<Self> {
        let lang = lang.unwrap_or("js");
        let typescript = syntax.typescript || lang.ends_with("ts") || lang.ends_with("tsx");
        let options = Options {
            typescript,
            jsx: syntax.jsx || lang.ends_with('x'),
            dts: lang == "d.ts",
            decorators: if typescript && syntax.decorators == Decorators::Off {
                Decorators::Legacy
            } else {
                syntax.decorators
            },
            auto_accessors: true,
            import_assertions: syntax.import_assertions,
            allow_undeclared_exports: true,
            ..Options::default()
        };
        let spare = if file.is_none() { SPARE_TREES.with_borrow_mut(Vec::pop) } else { None };
        let mut code = Self { tree: spare.unwrap_or_default(), extent: span, file };
        match shinar_parser::parse(&source[span.range()], &options, &mut code.tree) {
            Ok(_) => Ok(code),
            Err(error) => Err(code.error_at(error.span, error.message)),
        }
    }

    pub fn linked(mut self) -> Self {
        self.tree.link_symbols();
        self
    }

    /// Lends the memory to the next script.
    pub fn recycle(self: Rc<Self>) {
        SPARE_TREES.with_borrow_mut(|spare| spare.extend(Rc::into_inner(self).map(|code| code.tree)));
    }

    pub fn error(&self, node: NodeId, message: impl Into<Cow<'static, str>>) -> Error {
        self.error_at(self.tree.span(node), message.into())
    }

    /// An error in another file names it, and has no span.
    fn error_at(&self, span: Span, message: Cow<'static, str>) -> Error {
        let Some(file) = &self.file else { return Error::new(self.in_file(span), message) };
        let place = LineIndex::new(self.source_text()).position(span.start);
        let place =
            if self.extent.start == 0 { format!(":{}:{}", place.line, place.column + 1) } else { String::new() };
        Error::new(Span::NONE, format!("{message} (in {file}{place})"))
    }

    pub fn in_file(&self, span: Span) -> Span {
        Span::new(self.extent.start + span.start, self.extent.start + span.end)
    }

    pub fn body_statements(&self) -> &[NodeId] {
        self.statements(self.root())
    }

    pub fn text(&self, node: NodeId) -> &str {
        &self.source_text()[self.tree.span(node).range()]
    }

    /// An expression as text that can stand as an argument.
    pub fn operand(&self, node: NodeId) -> Cow<'_, str> {
        let text = self.text(node);
        if self.kind(node) == Kind::SequenceExpression { format!("({text})").into() } else { text.into() }
    }

    /// An expression without its casts.
    pub fn bare(&self, mut node: NodeId) -> NodeId {
        while self.kind(node).is_type_wrapper() {
            node = self.expression(node);
        }
        node
    }

    /// The name of the variable that a call calls, or else nothing.
    pub fn called(&self, node: NodeId) -> &str {
        let is_plain = self.kind(node) == Kind::CallExpression && self.kind(self.callee(node)) == Kind::Identifier;
        if is_plain { self.name_text(self.callee(node)) } else { "" }
    }

    pub fn nth_argument(&self, call: NodeId, index: usize) -> NodeId {
        self.arguments_if_any(call).get(index).copied().unwrap_or_default()
    }

    /// What is between the angle brackets of a call or a type.
    pub fn type_argument_list(&self, node: NodeId) -> &[NodeId] {
        self.params(self.type_parameters_if_any(node))
    }

    /// What a name, a string, a number or a template with no expressions spells.
    pub fn spelling(&self, node: NodeId) -> Option<CompactString> {
        match self.kind(node) {
            Kind::Identifier | Kind::IdentifierName => Some(self.name_text(node).into()),
            Kind::TemplateLiteral if self.expressions(node).is_empty() => {
                self.cooked(self.quasis(node)[0]).map(|text| text.to_string_lossy().into())
            }
            _ => self.key_text(node).map(|text| text.to_string_lossy().into()),
        }
    }

    /// The key of a property or member, if it is known without running anything.
    pub fn key_of(&self, member: NodeId) -> Option<CompactString> {
        let key = self.key_if_any(member);
        let is_variable =
            matches!(self.kind(key), Kind::Identifier | Kind::IdentifierName) && self.has(member, Flags::COMPUTED);
        if is_variable { None } else { self.spelling(key) }
    }

    /// The keys of an object, or the strings of an array.
    pub fn listed_names(&self, node: NodeId) -> impl Iterator<Item = CompactString> {
        let strings = self.elements_if_any(node).iter().filter(|&&element| self.kind(element) == Kind::StringLiteral);
        let keys = self.properties_if_any(node).iter().filter_map(|&property| self.key_of(property));
        strings.filter_map(|&string| self.spelling(string)).chain(keys)
    }

    /// The range that takes an item out of a list with commas: up to the next item, or else to its own end and comma.
    pub fn with_comma(&self, list: &[NodeId], index: usize) -> Span {
        let span = self.tree.span(list[index]);
        let after = self.next_token(span.end);
        Span::new(span.start, if self.source_text()[after as usize..].starts_with(',') { after + 1 } else { span.end })
    }

    /// The first place from `at` on that is neither whitespace nor a comment.
    pub fn next_token(&self, mut at: u32) -> u32 {
        loop {
            let rest = &self.source_text()[at as usize..];
            at += (rest.len() - rest.trim_start().len()) as u32;
            match self.comments.binary_search_by_key(&at, |comment| comment.span.start) {
                Ok(index) => at = self.comments[index].span.end,
                Err(_) => return at,
            }
        }
    }
}

impl Deref for Code {
    type Target = Tree;

    fn deref(&self) -> &Tree {
        &self.tree
    }
}

pub fn quoted(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    crate::template::text::push_quoted(&mut out, text);
    out
}

/// A name as the key of a property.
pub fn as_key(name: &str) -> Cow<'_, str> {
    if shinar_ast::literal::is_es5_identifier_name(name) { name.into() } else { quoted(name).into() }
}

pub fn string_array(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    format!("[{}]", items.into_iter().map(|item| quoted(item.as_ref())).collect::<Vec<_>>().join(", "))
}
