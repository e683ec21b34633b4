//! Output written as JavaScript.
//!
//! ```text
//! expr!(cx, "_classCallCheck(this, $class)", class);
//! stmt!(cx, "if ($test) { $body; }", test = cx.boolean(true), body = &statements);
//! ```
//!
//! - `$name` is an argument: a node, a `Symbol`, a `&str` (a string literal), a `usize`, or a slice of nodes, which
//!   is spliced into the list that `$name` stands in. A statement takes the place of `$name;`. A node that is used
//!   twice is duplicated, and an absent one leaves nothing in a list.
//! - `_name` is the helper in `helpers/name.js`.
//! - Any other free name is a global, and a variable that the template declares gets a fresh name.
//!
//! Each template is parsed once per process.

use shinar_ast::{Field, FieldType, Flags, Kind, List, NodeId, Part, Symbol, Tree};
use shinar_parser::{Options, SourceType};

use crate::context::Context;

macro_rules! instantiate {
    ($cx:expr, $text:expr, $method:ident $(, $name:ident $(= $value:expr)?)*) => {{
        static TEMPLATE: std::sync::LazyLock<Box<$crate::template::Template>> =
            std::sync::LazyLock::new(|| $crate::template::Template::parse($text, &[$(stringify!($name)),*]));
        $($(let $name = $value;)?)*
        TEMPLATE.$method($cx, &mut [$($crate::template::AsPiece::as_piece(&$name)),*])
    }};
}

/// An expression, as a `NodeId`.
macro_rules! expr {
    ($cx:expr, $text:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        instantiate!($cx, concat!("(", $text, ")"), expression $(, $name $(= $value)?)*)
    };
}

/// One statement, as a `NodeId`.
macro_rules! stmt {
    ($cx:expr, $text:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        stmts!($cx, $text $(, $name $(= $value)?)*)[0]
    };
}

/// Statements, as a `Vec<NodeId>`.
macro_rules! stmts {
    ($cx:expr, $text:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        instantiate!($cx, $text, statements $(, $name $(= $value)?)*)
    };
}

/// What takes the place of a `$name`.
#[derive(Clone, Copy)]
pub(crate) enum Piece<'a> {
    Nodes(&'a [NodeId]),
    /// Nodes that are in the output already.
    Used(&'a [NodeId]),
    Symbol(Symbol),
    String(&'a str),
    Number(usize),
}

pub(crate) trait AsPiece {
    fn as_piece(&self) -> Piece<'_>;
}

macro_rules! pieces {
    ($($type:ty: |$value:ident| $piece:expr;)*) => {$(
        impl AsPiece for $type {
            fn as_piece(&self) -> Piece<'_> {
                let $value = self;
                $piece
            }
        }
    )*};
}

pieces! {
    NodeId: |node| Piece::Nodes(std::slice::from_ref(node));
    [NodeId]: |nodes| Piece::Nodes(nodes);
    Vec<NodeId>: |nodes| Piece::Nodes(nodes);
    Option<NodeId>: |node| Piece::Nodes(node.as_slice());
    Symbol: |symbol| Piece::Symbol(*symbol);
    str: |text| Piece::String(text);
    String: |text| Piece::String(text);
    usize: |number| Piece::Number(*number);
}

impl<T: AsPiece + ?Sized> AsPiece for &T {
    fn as_piece(&self) -> Piece<'_> {
        T::as_piece(self)
    }
}

pub(crate) struct Template {
    tree: Tree,
    /// By node: the index of the piece that it stands for, if it is a placeholder.
    placeholders: Vec<Option<u8>>,
}

impl Template {
    /// `arguments` are the names of the pieces, in the order in which each instance gives them. The result is boxed to
    /// keep the hundreds of statics that hold one small, because the system copies their pages when shinar starts.
    pub fn parse(text: &str, arguments: &[&str]) -> Box<Self> {
        let tree = parse_own_code(text);
        let index_of = |name| {
            let index = arguments.iter().position(|&known| known == name);
            index.unwrap_or_else(|| panic!("no argument for ${name}")) as u8
        };
        let nodes = std::iter::once(NodeId::NONE).chain(tree.all_nodes());
        let placeholders = nodes.map(|node| placeholder_name(&tree, node).map(index_of)).collect();
        Box::new(Self { tree, placeholders })
    }

    pub fn expression(&self, cx: &mut Context, pieces: &mut [Piece]) -> NodeId {
        let expression = self.tree.expression(self.tree.statements(self.tree.root())[0]);
        let node = self.instance(cx, pieces).node(expression);
        if self.placeholders[expression.index()].is_none() {
            cx.remove_flags(node, Flags::PARENTHESIZED);
        }
        node
    }

    pub fn statements(&self, cx: &mut Context, pieces: &mut [Piece]) -> Vec<NodeId> {
        let first = cx.items_made.len();
        self.instance(cx, pieces).push_items(self.tree.statements(self.tree.root()));
        cx.items_made.split_off(first)
    }

    fn instance<'t, 'c, 'p>(&'t self, cx: &'t mut Context<'c>, pieces: &'t mut [Piece<'p>]) -> Instance<'t, 'c, 'p> {
        Instance { template: &self.tree, placeholders: &self.placeholders, cx, pieces, locals: Vec::new() }
    }
}

/// The `name` of a `$name`, or of a statement or shorthand property that is only that.
fn placeholder_name(template: &Tree, node: NodeId) -> Option<&str> {
    let word = match template.kind(node) {
        Kind::ExpressionStatement => template.expression(node),
        Kind::ObjectProperty if template.has(node, Flags::SHORTHAND) => template.value(node),
        _ => node,
    };
    matches!(template.kind(word), Kind::Identifier | Kind::IdentifierName)
        .then(|| template.name_text(word))?
        .strip_prefix('$')
}

/// Parses a template or helper, and links its variables.
pub(crate) fn parse_own_code(text: &str) -> Tree {
    let options = Options {
        source_type: SourceType::CommonJs,
        allow_await_outside_function: true,
        allow_yield_outside_function: true,
        allow_super_outside_method: true,
        allow_import_export_everywhere: true,
        allow_undeclared_exports: true,
        ..Options::default()
    };
    let mut tree = Tree::default();
    if let Err(error) = shinar_parser::parse(text, &options, &mut tree) {
        panic!("{error} At byte {} of: {text}", error.span.start);
    }
    tree.link_symbols();
    tree
}

struct Instance<'t, 'c, 'p> {
    template: &'t Tree,
    cx: &'t mut Context<'c>,
    placeholders: &'t [Option<u8>],
    pieces: &'t mut [Piece<'p>],
    /// The template's own variables, and the ones that stand for them in this instance.
    locals: Vec<(Symbol, Symbol)>,
}

impl Instance<'_, '_, '_> {
    fn list(&mut self, nodes: &[NodeId]) -> List {
        let first = self.cx.items_made.len();
        self.push_items(nodes);
        let list = self.cx.tree.list(&self.cx.items_made[first..]);
        self.cx.items_made.truncate(first);
        list
    }

    fn push_items(&mut self, nodes: &[NodeId]) {
        for &node in nodes {
            match self.placeholder(node) {
                Some(index) => self.fill(node, index, |cx, piece| cx.items_made.push(piece)),
                None => {
                    let copy = self.copy(node);
                    self.cx.items_made.push(copy);
                }
            }
        }
    }

    fn placeholder(&self, node: NodeId) -> Option<usize> {
        self.placeholders[node.index()].map(usize::from)
    }

    fn fill(&mut self, placeholder: NodeId, index: usize, mut put: impl FnMut(&mut Context, NodeId)) {
        let is_statement = self.template.kind(placeholder) == Kind::ExpressionStatement;
        let mut put = |cx: &mut Context, node| {
            let node = if is_statement && !cx.kind(node).is_statement() { cx.statement(node) } else { node };
            put(cx, node)
        };
        let node = match self.pieces[index] {
            Piece::Symbol(symbol) => self.cx.reference(symbol),
            Piece::String(text) => self.cx.string(text),
            Piece::Number(number) => self.cx.number(number as f64),
            piece @ (Piece::Nodes(nodes) | Piece::Used(nodes)) => {
                self.pieces[index] = Piece::Used(nodes);
                for &node in nodes.iter().filter(|node| node.is_some()) {
                    let node = if matches!(piece, Piece::Used(_)) { self.cx.duplicate(node) } else { node };
                    put(self.cx, node);
                }
                return;
            }
        };
        put(self.cx, node);
    }

    fn node(&mut self, node: NodeId) -> NodeId {
        let Some(index) = self.placeholder(node) else { return self.copy(node) };
        let mut made = NodeId::NONE;
        self.fill(node, index, |_, piece| made = piece);
        made
    }

    fn copy(&mut self, node: NodeId) -> NodeId {
        let fields = match self.template.kind(node) {
            Kind::Missing => return node,
            Kind::Identifier => return self.variable(node),
            kind => kind.info().fields,
        };
        let mut parts = [Part::Node(NodeId::NONE); Part::MOST];
        parts.iter_mut().zip(fields).for_each(|(part, info)| *part = self.part(node, info.field));
        self.cx.add_like(self.template, node, &parts[..fields.len()])
    }

    fn part(&mut self, node: NodeId, field: Field) -> Part {
        let template = self.template;
        match field.field_type() {
            FieldType::Node => Part::Node(self.node(template.child(node, field))),
            FieldType::List => Part::List(self.list(template.child_list(node, field))),
            _ if field == Field::Raw => {
                Part::Name(self.cx.names.add_literal(|text| template.raw_excerpt(node).push_to(text)))
            }
            _ => Part::Name(self.cx.names.intern(template.name_text(node))),
        }
    }

    fn variable(&mut self, identifier: NodeId) -> NodeId {
        let (own, name) = (self.template.symbol(identifier), self.template.name_text(identifier));
        if !own.is_local() {
            return match name.strip_prefix('_') {
                Some(helper) => self.cx.helper(helper),
                None => self.cx.global(name),
            };
        }
        let symbol =
            self.locals.iter().find(|(known, _)| *known == own).map(|&(_, symbol)| symbol).unwrap_or_else(|| {
                let symbol = self.cx.fresh_symbol(name);
                self.locals.push((own, symbol));
                symbol
            });
        self.cx.reference(symbol)
    }
}
