//! Finds what istanbul counts, numbers it in the order of Babel's traversal, and decides where each counter goes.

use shinar_ast::{Span, Tree};

use super::hints::{Hint, Hints};
use crate::prelude::*;

#[derive(Default)]
pub(super) struct Survey {
    pub statements: Vec<Span>,
    pub functions: Vec<NodeId>,
    pub branches: Vec<Branch>,
    /// The bodies that have to be blocks, each as a node and its field.
    pub blocks: Vec<(NodeId, Field)>,
    /// Those that go in one list of statements are in the order of that list.
    pub counters: Vec<(Counter, Spot)>,
}

pub(super) struct Branch {
    pub kind: &'static str,
    pub span: Span,
    /// An `else` that is not written has no span.
    pub arms: Vec<Span>,
}

/// Each has its index in the [`Survey`], and a branch also has that of its arm.
#[derive(Clone, Copy)]
pub(super) enum Counter {
    Statement(usize),
    Function(usize),
    Branch(usize, usize),
}

#[derive(Clone, Copy)]
pub(super) enum Spot {
    BeforeStatement(NodeId),
    BeforeExpression(NodeId),
    /// At the start of the block in this field.
    InBlock(NodeId, Field),
    InCase(NodeId),
}

/// Gives `None` if something that counts is not among the first `source_nodes` nodes, and so has no place in the source.
pub(super) fn survey(tree: &Tree, hints: &Hints, ignored_methods: &[String], source_nodes: usize) -> Option<Survey> {
    let found = Survey::default();
    let mut surveyor = Surveyor { tree, hints, ignored_methods, source_nodes, found, has_met_foreign: false };
    surveyor.children(tree.root());
    (!surveyor.has_met_foreign).then_some(surveyor.found)
}

struct Surveyor<'a> {
    tree: &'a Tree,
    hints: &'a Hints,
    ignored_methods: &'a [String],
    source_nodes: usize,
    found: Survey,
    has_met_foreign: bool,
}

/// The statements that have a counter. A declaration has none, but its values have.
const fn is_counted_statement(kind: Kind) -> bool {
    use Kind::*;
    kind.is_loop()
        || matches!(kind, ExpressionStatement | ReturnStatement | ThrowStatement | BreakStatement | ContinueStatement)
        || matches!(kind, IfStatement | SwitchStatement | TryStatement | LabeledStatement | WithStatement)
        || matches!(kind, DebuggerStatement)
}

/// Istanbul passes over a private method, though not over the statements in it.
const fn is_counted_function(kind: Kind) -> bool {
    kind.is_function() && !matches!(kind, Kind::ClassPrivateMethod)
}

/// The kinds on which `ignore next` covers all that is inside. On any other it has no effect, unless that is an arm.
const fn takes_hints(kind: Kind) -> bool {
    use Kind::*;
    is_counted_statement(kind)
        || is_counted_function(kind)
        || matches!(kind, BlockStatement | SwitchCase | VariableDeclaration | VariableDeclarator)
        || matches!(kind, ExportNamedDeclaration | ExportDefaultDeclaration)
        || matches!(kind, ClassDeclaration | ClassProperty | ClassPrivateProperty)
        || matches!(kind, ConditionalExpression | LogicalExpression | AssignmentPattern)
}

impl Surveyor<'_> {
    fn visit(&mut self, node: NodeId) {
        if !takes_hints(self.tree.kind(node)) {
            self.children(node);
        } else if !self.is_ignored(node) {
            self.visit_despite_hint(node);
        }
    }

    fn visit_despite_hint(&mut self, node: NodeId) {
        let (tree, kind) = (self.tree, self.tree.kind(node));
        if is_counted_statement(kind) {
            let labels = tree.ancestors(node).take_while(|&outer| tree.kind(outer) == Kind::LabeledStatement);
            self.count_statement(node, Spot::BeforeStatement(labels.last().unwrap_or(node)));
        }
        match kind {
            Kind::IfStatement => self.if_statement(node),
            Kind::SwitchStatement => self.switch(node),
            Kind::ConditionalExpression => self.conditional(node),
            Kind::LogicalExpression => self.logical(node),
            Kind::AssignmentPattern => self.default_value(node),
            Kind::VariableDeclarator => self.declarator(node),
            Kind::ClassProperty | Kind::ClassPrivateProperty => self.initializer(node, tree.value(node)),
            _ if is_counted_function(kind) => self.function(node),
            _ => {
                if kind.is_loop() || kind == Kind::WithStatement {
                    self.need_block(node, Field::Body);
                }
                self.children(node);
            }
        }
    }

    fn children(&mut self, node: NodeId) {
        self.children_around(node, NodeId::NONE);
    }

    /// Visits the children, of which `counted` has been given a counter. That takes over its comments, hints and all.
    fn children_around(&mut self, node: NodeId, counted: NodeId) {
        let tree = self.tree;
        let has_decorators = tree.contains(node, Features::DECORATOR) && !tree.decorators_if_any(node).is_empty();
        let are_decorators_first = has_decorators && tree.kind(node) != Kind::AssignmentPattern;
        if are_decorators_first {
            tree.decorators(node).iter().for_each(|&decorator| self.visit(decorator));
        }
        tree.for_each_child(node, |child| {
            if child == counted {
                self.visit_despite_hint(child);
            } else if !are_decorators_first || tree.kind(child) != Kind::Decorator {
                self.visit(child);
            }
        });
    }

    fn function(&mut self, node: NodeId) {
        let tree = self.tree;
        let name = match tree.kind(node) {
            Kind::ClassMethod => tree.key(node),
            Kind::FunctionExpression => tree.id(node),
            _ => NodeId::NONE,
        };
        let is_named = matches!(tree.kind(name), Kind::Identifier | Kind::IdentifierName);
        if is_named && self.ignored_methods.iter().any(|ignored| ignored == tree.name_text(name)) {
            return;
        }
        let (body, start) = (tree.body(node), Spot::InBlock(node, Field::Body));
        for part in [node, tree.id_if_any(node), body] {
            self.span(part);
        }
        self.found.counters.push((Counter::Function(self.found.functions.len()), start));
        self.found.functions.push(node);
        if tree.kind(body) == Kind::BlockStatement {
            return self.children(node);
        }
        // The body becomes a `return`, which counts after what the parameters hold.
        self.need_block(node, Field::Body);
        tree.params(node).iter().for_each(|&param| self.visit(param));
        self.count_statement(body, start);
        self.visit(body);
    }

    fn declarator(&mut self, node: NodeId) {
        use Kind::*;
        let (tree, value, declaration) = (self.tree, self.tree.init(node), self.tree.parent(node));
        let outer = tree.parent(declaration);
        // A function or class would not get its name from the variable if a counter stood between them.
        let is_named = matches!(tree.kind(value), FunctionExpression | ArrowFunctionExpression | ClassExpression);
        let statement = match tree.kind(outer) {
            ExportNamedDeclaration => Some(outer),
            Program | BlockStatement | IfStatement | WithStatement => Some(declaration),
            kind => (kind.is_loop() && tree.body(outer) == declaration).then_some(declaration),
        };
        match statement.filter(|_| is_named) {
            Some(statement) => {
                self.count_statement(value, Spot::BeforeStatement(statement));
                self.children(node);
            }
            None => self.initializer(node, value),
        }
    }

    fn initializer(&mut self, owner: NodeId, value: NodeId) {
        if value.is_some() {
            self.count_statement(value, Spot::BeforeExpression(value));
        }
        self.children_around(owner, value);
    }

    fn default_value(&mut self, node: NodeId) {
        let (branch, value) = (self.open_branch("default-arg", node), self.tree.right(node));
        self.count_arm(branch, value, Spot::BeforeExpression(value));
        self.children_around(node, value);
    }

    fn if_statement(&mut self, node: NodeId) {
        let (tree, branch, hint) = (self.tree, self.open_branch("if", node), self.hints.on(self.tree, node));
        self.visit(tree.test(node));
        // The first arm is reported at the whole statement.
        let arms = [(Field::Consequent, node, Hint::If), (Field::Alternate, tree.alternate(node), Hint::Else)];
        for (field, reported, ignoring) in arms {
            self.need_block(node, field);
            if hint != Some(ignoring) {
                self.count_arm(branch, reported, Spot::InBlock(node, field));
                self.visit(tree.child(node, field));
            }
        }
    }

    fn switch(&mut self, node: NodeId) {
        let (tree, branch) = (self.tree, self.open_branch("switch", node));
        self.visit(tree.discriminant(node));
        for &case in tree.cases(node) {
            if !self.is_ignored(case) {
                self.count_arm(branch, case, Spot::InCase(case));
                self.children(case);
            }
        }
    }

    fn conditional(&mut self, node: NodeId) {
        let (tree, branch) = (self.tree, self.open_branch("cond-expr", node));
        for arm in [tree.consequent(node), tree.alternate(node)] {
            if !self.is_ignored(arm) {
                self.count_arm(branch, arm, Spot::BeforeExpression(arm));
            }
        }
        self.children(node);
    }

    /// All the operands of `a && b || c` are arms of one branch.
    fn logical(&mut self, node: NodeId) {
        let (tree, branch) = (self.tree, self.open_branch("binary-expr", node));
        let (mut operands, mut unvisited) = (Vec::new(), vec![tree.right(node), tree.left(node)]);
        while let Some(operand) = unvisited.pop() {
            let is_ignored = self.is_ignored(operand);
            if tree.kind(operand) == Kind::LogicalExpression && !is_ignored {
                unvisited.extend([tree.right(operand), tree.left(operand)]);
                continue;
            }
            if !is_ignored {
                self.count_arm(branch, operand, Spot::BeforeExpression(operand));
            }
            operands.push(operand);
        }
        operands.into_iter().for_each(|operand| self.visit(operand));
    }

    fn is_ignored(&self, node: NodeId) -> bool {
        self.hints.on(self.tree, node) == Some(Hint::Next)
    }

    fn need_block(&mut self, owner: NodeId, field: Field) {
        if self.tree.kind(self.tree.child(owner, field)) != Kind::BlockStatement {
            self.found.blocks.push((owner, field));
        }
    }

    fn count_statement(&mut self, node: NodeId, spot: Spot) {
        let span = self.span(node);
        self.found.counters.push((Counter::Statement(self.found.statements.len()), spot));
        self.found.statements.push(span);
    }

    fn open_branch(&mut self, kind: &'static str, node: NodeId) -> usize {
        let span = self.span(node);
        self.found.branches.push(Branch { kind, span, arms: Vec::new() });
        self.found.branches.len() - 1
    }

    fn count_arm(&mut self, branch: usize, node: NodeId, spot: Spot) {
        let span = self.span(node);
        let arms = &mut self.found.branches[branch].arms;
        self.found.counters.push((Counter::Branch(branch, arms.len()), spot));
        arms.push(span);
    }

    /// The span of a node that is to be in a map.
    fn span(&mut self, node: NodeId) -> Span {
        self.has_met_foreign |= node.index() >= self.source_nodes;
        self.tree.span(node)
    }
}
