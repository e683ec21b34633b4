//! Reads the JavaScript in a template once, and keeps only what the compiler needs to know about it.

use std::cell::RefCell;
use std::ops::Range;

use bumpalo::collections::Vec as ArenaVec;
use shinar_ast::{Flags, Kind, NodeId, Op, Span, Tree};
use shinar_parser::SourceType;

use super::{Arena, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Expression,
    /// Of `v-slot` or `v-for`.
    Parameters,
    /// An event handler with a semicolon.
    Statements,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One word and nothing else, which may be a keyword.
    Word,
    /// Something that can be assigned to.
    Member,
    Function,
    Other,
    Invalid,
}

#[derive(Clone, Copy, Debug)]
pub struct Script<'a> {
    pub shape: Shape,
    /// The identifiers in source order, without the keys of object literals.
    pub words: &'a [Word<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub name: &'a str,
    /// Within the expression.
    pub span: Span,
    pub role: Role,
    pub access: Access,
    /// `{ name }`
    pub is_shorthand: bool,
    /// It is directly a part of a call, `new` or `.`.
    pub is_operand: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A variable that the expression does not declare.
    Free,
    Local,
    /// One of the variables that [`Goal::Parameters`] declares.
    Parameter,
    /// A property, a label or a declaration.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    /// `new name()`
    Construct,
    /// By this operator, of this value.
    Assign(Op, Span),
    /// By `++` or `--`, in this whole expression.
    Update(Span),
    Destructure,
}

impl Script<'_> {
    pub const INVALID: Self = Self { shape: Shape::Invalid, words: &[] };

    pub fn is_assignable(&self, code: &str) -> bool {
        self.shape == Shape::Member
            || (self.shape == Shape::Word && !matches!(code, "undefined" | "true" | "false" | "null" | "this"))
    }
}

impl<'a> Word<'a> {
    fn plain(code: &'a str, range: Range<usize>, role: Role, is_operand: bool) -> Self {
        let span = Span::new(range.start as u32, range.end as u32);
        Self { name: &code[range], span, role, access: Access::Read, is_shorthand: false, is_operand }
    }
}

thread_local! {
    static SCRATCH: RefCell<(Tree, String)> = RefCell::default();
}

/// Parses `code` after one character of padding, and lends out the tree with its one expression, or its program.
pub fn with_tree<T>(code: &str, goal: Goal, work: impl FnOnce(&Tree, NodeId) -> T) -> Result<T, String> {
    SCRATCH.with_borrow_mut(|(tree, padded)| {
        padded.clear();
        padded.extend(match goal {
            Goal::Expression => ["(", code, ")"],
            Goal::Parameters => ["(", code, ")=>{}"],
            Goal::Statements => [" ", code, " "],
        });
        let options =
            shinar_parser::Options { source_type: SourceType::Script, typescript: true, ..Default::default() };
        shinar_parser::parse(padded, &options, tree).map_err(|error| error.message)?;
        match *tree.statements(tree.root()) {
            _ if goal == Goal::Statements => Ok(work(tree, tree.root())),
            [only] if tree.kind(only) == Kind::ExpressionStatement => Ok(work(tree, tree.expression(only))),
            _ => Err("Expected one expression.".into()),
        }
    })
}

pub fn read<'a>(arena: &'a Arena, code: &'a str, goal: Goal) -> Result<Script<'a>, String> {
    if text::is_simple_identifier(code) {
        let role = if goal == Goal::Parameters { Role::Parameter } else { Role::Free };
        return Ok(Script { shape: Shape::Word, words: arena.alloc([Word::plain(code, 0..code.len(), role, false)]) });
    }
    if goal == Goal::Expression
        && let Some(script) = read_path(arena, code)
    {
        return Ok(script);
    }
    with_tree(code, goal, |tree, root| {
        let mut reader = Reader { arena, tree, code, words: ArenaVec::new_in(arena), locals: Vec::new() };
        reader.visit(root);
        reader.words.sort_unstable_by_key(|word| word.span.start);
        if goal == Goal::Parameters && tree.kind(root) == Kind::ArrowFunctionExpression {
            for identifier in tree.params(root).iter().flat_map(|&parameter| tree.bound_identifiers(parameter)) {
                let start = tree.span(identifier).start - 1;
                let declared = reader.words.iter_mut().filter(|word| word.span.start == start);
                declared.for_each(|word| word.role = Role::Parameter);
            }
        }
        Script { shape: shape_of(tree, root), words: reader.words.into_bump_slice() }
    })
}

/// `a.b.c` and `!a.b` are too common to be worth a parser.
fn read_path<'a>(arena: &'a Arena, code: &'a str) -> Option<Script<'a>> {
    let path = code.trim_start_matches('!');
    if !path.bytes().all(|byte| text::is_word(byte) || byte == b'$' || byte == b'.') {
        return None;
    }
    let mut words = ArenaVec::with_capacity_in(2, arena);
    let mut start = code.len() - path.len();
    for name in path.split('.') {
        if !text::is_simple_identifier(name) || (words.is_empty() && is_keyword(name)) {
            return None;
        }
        let role = if words.is_empty() { Role::Free } else { Role::Other };
        words.push(Word::plain(code, start..start + name.len(), role, name.len() < path.len()));
        start += name.len() + 1;
    }
    let shape = if path.len() == code.len() { Shape::Member } else { Shape::Other };
    Some(Script { shape, words: words.into_bump_slice() })
}

#[rustfmt::skip]
fn is_keyword(name: &str) -> bool {
    matches!(
        name,
        "arguments" | "break" | "case" | "catch" | "class" | "const" | "continue" | "debugger" | "default" | "delete"
            | "do" | "else" | "enum" | "export" | "extends" | "false" | "finally" | "for" | "function" | "if" | "import"
            | "in" | "instanceof" | "new" | "null" | "return" | "super" | "switch" | "this" | "throw" | "true" | "try"
            | "typeof" | "var" | "void" | "while" | "with"
    )
}

fn shape_of(tree: &Tree, node: NodeId) -> Shape {
    match tree.kind(node) {
        Kind::Program => match *tree.statements(node) {
            [first, ..] if tree.kind(first) == Kind::FunctionDeclaration => Shape::Other,
            [first, ..] if tree.kind(first) == Kind::ExpressionStatement => {
                Some(shape_of(tree, tree.expression(first))).filter(|&it| it == Shape::Function).unwrap_or(Shape::Other)
            }
            _ => Shape::Other,
        },
        Kind::Identifier if tree.name_text(node) != "undefined" => Shape::Member,
        Kind::FunctionExpression | Kind::ArrowFunctionExpression => Shape::Function,
        kind if kind.is_member() => Shape::Member,
        kind if kind.is_type_wrapper() => shape_of(tree, tree.expression(node)),
        _ => Shape::Other,
    }
}

struct Reader<'a, 't> {
    arena: &'a Arena,
    tree: &'t Tree,
    code: &'a str,
    words: ArenaVec<'a, Word<'a>>,
    locals: Vec<&'t str>,
}

impl Reader<'_, '_> {
    fn visit(&mut self, node: NodeId) {
        let (tree, outer) = (self.tree, self.locals.len());
        match tree.kind(node) {
            Kind::Identifier | Kind::IdentifierName => return self.word(node),
            kind if kind.is_type_only() => return,
            Kind::ObjectProperty if !tree.has(node, Flags::COMPUTED) => return self.visit(tree.value(node)),
            kind if kind.is_function() => {
                tree.params(node).iter().for_each(|&parameter| self.declare(parameter));
                if kind == Kind::FunctionExpression {
                    self.declare(tree.id(node));
                }
                self.declare_vars(tree.body(node));
            }
            Kind::Program | Kind::BlockStatement | Kind::SwitchCase => {
                tree.statements(node).iter().for_each(|&statement| self.declare_statement(statement));
            }
            Kind::ForStatement => self.declare_statement(tree.init(node)),
            Kind::ForInStatement | Kind::ForOfStatement => self.declare_statement(tree.left(node)),
            Kind::CatchClause => self.declare(tree.param(node)),
            Kind::ClassExpression => self.declare(tree.id(node)),
            _ => {}
        }
        if tree.kind(node) == Kind::Program {
            self.declare_vars(node);
        }
        tree.for_each_child(node, |child| self.visit(child));
        self.locals.truncate(outer);
    }

    fn declare(&mut self, pattern: NodeId) {
        let tree = self.tree;
        if pattern.is_some() {
            tree.for_each_bound_identifier(pattern, &mut |identifier| self.locals.push(tree.name_text(identifier)));
        }
    }

    fn declare_statement(&mut self, statement: NodeId) {
        let tree = self.tree;
        match tree.kind(statement) {
            Kind::VariableDeclaration => tree.declarations(statement).iter().for_each(|&it| self.declare(tree.id(it))),
            Kind::FunctionDeclaration | Kind::ClassDeclaration => self.declare(tree.id(statement)),
            _ => {}
        }
    }

    fn declare_vars(&mut self, node: NodeId) {
        let (tree, kind) = (self.tree, self.tree.kind(node));
        if kind == Kind::VariableDeclaration && tree.op(node) == Op::Var {
            self.declare_statement(node);
        } else if matches!(kind, Kind::Program | Kind::SwitchCase | Kind::CatchClause)
            || (kind.is_statement() && !kind.is_function())
        {
            tree.for_each_child(node, |child| self.declare_vars(child));
        }
    }

    fn word(&mut self, node: NodeId) {
        let tree = self.tree;
        let (name, parent) = (tree.name_text(node), tree.parent(node));
        let role = if tree.kind(node) == Kind::IdentifierName || tree.has(node, Flags::BINDING) || name == "arguments" {
            Role::Other
        } else if self.locals.contains(&name) {
            Role::Local
        } else {
            Role::Free
        };
        let unpadded = |node| Span::new(tree.span(node).start.saturating_sub(1), tree.span(node).end.saturating_sub(1));
        let is_target = role == Role::Free && tree.is_assignment_target(node);
        let access = match tree.kind(parent) {
            Kind::AssignmentExpression if is_target => Access::Assign(tree.op(parent), unpadded(tree.right(parent))),
            Kind::UpdateExpression => Access::Update(unpadded(parent)),
            Kind::ObjectProperty | Kind::ArrayPattern | Kind::AssignmentPattern | Kind::RestElement if is_target => {
                Access::Destructure
            }
            _ if self.is_in_new(parent) => Access::Construct,
            _ => Access::Read,
        };
        let is_default = tree.kind(parent) == Kind::AssignmentPattern && tree.left(parent) == node;
        let property = if is_default { tree.parent(parent) } else { parent };
        let span = unpadded(node);
        // The span of a parameter includes its type, and a name may be spelled with escapes.
        let written = self.code.get(span.start as usize..span.start as usize + name.len()).filter(|&it| it == name);
        self.words.push(Word {
            name: written.unwrap_or_else(|| self.arena.alloc_str(name)),
            span,
            role,
            access,
            is_shorthand: tree.kind(property) == Kind::ObjectProperty && tree.has(property, Flags::SHORTHAND),
            is_operand: matches!(
                tree.kind(parent),
                Kind::CallExpression | Kind::NewExpression | Kind::MemberExpression
            ),
        });
    }

    fn is_in_new(&self, mut node: NodeId) -> bool {
        while self.tree.kind(node) == Kind::MemberExpression {
            node = self.tree.parent(node);
        }
        self.tree.kind(node) == Kind::NewExpression
    }
}
