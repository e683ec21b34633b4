//! One walk that lists the scopes of a tree, what they declare, and what is used in them.

use super::BindingKind;
use crate::{Features, Flags, Kind, NodeId, Op, Tree, node};

pub(super) type ScopeId = u32;
const NO_DECLARATION: u32 = u32::MAX;
/// A block with none of these needs no scope.
const MAY_DECLARE: Features = Features::LEXICAL
    .union(Features::USING)
    .union(Features::CLASS)
    .union(Features::FUNCTION_DECLARATION)
    .union(Features::MODULE)
    .union(Features::TYPES);

pub(super) struct Scope {
    pub node: NodeId,
    pub parent: ScopeId,
    pub depth: u32,
    /// The nearest scope whose code runs at another time than the code around it, such as that of a function.
    pub function: ScopeId,
    /// Whether this is the body of a function. A `var` in it is the same variable as a parameter of that name.
    pub is_body: bool,
    first: u32,
    last: u32,
}

pub(super) struct Declaration {
    pub identifier: NodeId,
    pub kind: BindingKind,
    /// For the `var` that a function in a sloppy block may also be: that block.
    pub leaks_from: Option<ScopeId>,
    next: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Event {
    Open(ScopeId),
    Close,
    Read(NodeId),
    Write(NodeId),
    /// A `var` that is declared inside a block, whose initializer must still reach it from there.
    Reach(NodeId),
}

#[derive(Default)]
pub(super) struct Scopes {
    pub scopes: Vec<Scope>,
    pub declarations: Vec<Declaration>,
    pub events: Vec<Event>,
}

impl Scopes {
    /// `scopes` only lends its memory.
    pub fn of(tree: &Tree, mut scopes: Self) -> Self {
        scopes.scopes.clear();
        scopes.declarations.clear();
        scopes.events.clear();
        scopes.events.reserve(tree.nodes.len() / 2);
        let mut collector = Collector { tree, scopes, current: 0, var_scope: 0, is_strict: false, leaks: Vec::new() };
        collector.visit(tree.root());
        // A function in a sloppy block is also a `var` unless another declaration forbids that, so these come last.
        for (var_scope, block, identifier) in std::mem::take(&mut collector.leaks) {
            collector.scopes.declare(var_scope, identifier, BindingKind::Function, Some(block));
        }
        collector.scopes
    }

    /// Every identifier that declares or uses a variable. Absent nodes stand in for the other events, because leaving
    /// those out would take a branch that the processor cannot predict.
    pub fn identifiers(&self) -> impl Iterator<Item = NodeId> {
        let declarations = self.declarations.iter().filter(|declaration| declaration.leaks_from.is_none());
        let uses = self.events.iter().map(|&event| match event {
            Event::Read(identifier) | Event::Write(identifier) => identifier,
            _ => NodeId::NONE,
        });
        declarations.map(|declaration| declaration.identifier).chain(uses)
    }

    pub fn declared_in(&self, scope: ScopeId) -> impl Iterator<Item = &Declaration> {
        let at = |index: u32| self.declarations.get(index as usize);
        std::iter::successors(at(self.scopes[scope as usize].first), move |declaration| at(declaration.next))
    }

    fn declare(&mut self, scope: ScopeId, identifier: NodeId, kind: BindingKind, leaks_from: Option<ScopeId>) {
        let index = self.declarations.len() as u32;
        self.declarations.push(Declaration { identifier, kind, leaks_from, next: NO_DECLARATION });
        let scope = &mut self.scopes[scope as usize];
        match std::mem::replace(&mut scope.last, index) {
            NO_DECLARATION => scope.first = index,
            last => self.declarations[last as usize].next = index,
        }
    }
}

struct Collector<'a> {
    tree: &'a Tree,
    scopes: Scopes,
    current: ScopeId,
    var_scope: ScopeId,
    is_strict: bool,
    leaks: Vec<(ScopeId, ScopeId, NodeId)>,
}

#[derive(Clone, Copy, PartialEq)]
enum ScopeKind {
    Block,
    /// Parameters, a field's value, a static block, a namespace or the program.
    Function,
    Body,
}

impl Collector<'_> {
    /// Most nodes are leaves. Inlining gives each caller its own test for them, which the processor predicts better.
    #[inline(always)]
    fn visit(&mut self, node: NodeId) {
        use Kind::*;
        match self.tree.kind(node) {
            Identifier => self.scopes.events.push(Event::Read(node)),
            Missing | IdentifierName | StringLiteral | NumericLiteral | NullLiteral | BooleanLiteral
            | ThisExpression => {}
            _ => self.visit_branch(node),
        }
    }

    fn visit_branch(&mut self, node: NodeId) {
        use Kind::*;
        let tree = self.tree;
        tree.look_ahead(node);
        match tree.kind(node) {
            JSXReference => self.scopes.events.push(Event::Read(node)),
            JSXClosingElement => {}
            // The commonest kinds would be right without an arm, but slower.
            CallExpression | NewExpression => {
                let node::CallExpression { callee, arguments } = tree.fields(node);
                self.visit(callee);
                tree.items(arguments).iter().for_each(|&argument| self.visit(argument));
            }
            BinaryExpression | LogicalExpression => {
                let node::BinaryExpression { left, right } = tree.fields(node);
                self.visit(left);
                self.visit(right);
            }
            IfStatement | ConditionalExpression => {
                let node::IfStatement { test, consequent, alternate } = tree.fields(node);
                self.visit(test);
                self.visit(consequent);
                self.visit(alternate);
            }
            ObjectExpression => self.visit_all(tree.properties(node)),
            ObjectProperty if !tree.contains(node, Features::DECORATOR) => {
                self.visit(tree.key(node));
                self.visit(tree.value(node));
            }
            UnaryExpression => self.visit(tree.argument(node)),
            ExpressionStatement => self.visit(tree.expression(node)),
            ReturnStatement => self.visit(tree.argument(node)),
            MemberExpression => {
                self.visit(tree.object(node));
                if tree.has(node, Flags::COMPUTED) {
                    self.visit(tree.property(node));
                }
            }
            AssignmentExpression => {
                self.visit_target(tree.left(node), None);
                self.visit(tree.right(node));
            }
            UpdateExpression => self.visit_target(tree.argument(node), None),
            kind if kind.is_type_only() || tree.has(node, Flags::DECLARE) => {}
            VariableDeclaration => {
                let kind = match tree.op(node) {
                    Op::Var => BindingKind::Var,
                    Op::Let => BindingKind::Let,
                    _ => BindingKind::Const,
                };
                for &declarator in tree.declarations(node) {
                    self.visit_target(tree.id(declarator), Some(kind));
                    self.visit(tree.init(declarator));
                }
            }
            BlockStatement if !tree.contains(node, MAY_DECLARE) => self.visit_all(tree.statements(node)),
            BlockStatement => self.in_new_scope(node, ScopeKind::Block, |this| this.visit_all(tree.statements(node))),
            ForStatement | CatchClause => self.in_new_scope(node, ScopeKind::Block, |this| {
                this.visit_target(tree.param_if_any(node), Some(BindingKind::CatchParameter));
                tree.for_each_child(node, |child| {
                    if child != tree.param_if_any(node) {
                        this.visit(child)
                    }
                });
            }),
            ForInStatement | ForOfStatement => self.in_new_scope(node, ScopeKind::Block, |this| {
                this.visit_target(tree.left(node), None);
                this.visit_all(&[tree.right(node), tree.body(node)]);
            }),
            SwitchStatement => {
                self.visit(tree.discriminant(node));
                self.in_new_scope(node, ScopeKind::Block, |this| this.visit_all(tree.cases(node)));
            }
            Program | StaticBlock | TSModuleBlock => {
                self.in_new_scope(node, ScopeKind::Function, |this| this.visit_children(node))
            }
            // Annex B: as a branch of `if`, it has a block of its own.
            FunctionDeclaration if tree.kind(tree.parent(node)) == IfStatement => {
                self.in_new_scope(node, ScopeKind::Block, |this| {
                    this.declare_function(node);
                    this.visit_function(node);
                })
            }
            FunctionDeclaration => {
                self.declare_function(node);
                self.visit_function(node);
            }
            FunctionExpression if tree.id(node).is_some() => self.in_new_scope(node, ScopeKind::Block, |this| {
                this.declare(tree.id(node), BindingKind::OwnName);
                this.visit_function(node);
            }),
            kind if kind.is_function() => {
                self.visit_all(tree.decorators_if_any(node));
                self.visit(tree.key_if_any(node));
                self.visit_function(node);
            }
            kind if kind.is_class_field() => {
                self.visit_all(tree.decorators(node));
                self.visit(tree.key(node));
                self.in_new_scope(node, ScopeKind::Function, |this| this.visit(tree.value(node)));
            }
            kind @ (ClassDeclaration | ClassExpression) => {
                self.visit_all(tree.decorators(node));
                if kind == ClassDeclaration {
                    self.declare(tree.id(node), BindingKind::Class);
                }
                self.in_new_scope(node, ScopeKind::Block, |this| {
                    if kind == ClassExpression {
                        this.declare(tree.id(node), BindingKind::OwnName);
                    }
                    this.visit_all(&[tree.super_class(node), tree.body(node)]);
                });
            }
            ImportDeclaration => {
                tree.for_each_bound_identifier(node, &mut |local| self.declare(local, BindingKind::Import))
            }
            kind @ (TSImportEqualsDeclaration | TSEnumDeclaration | TSModuleDeclaration | Verbatim) => {
                let binding = match kind {
                    TSImportEqualsDeclaration => BindingKind::Import,
                    Verbatim => BindingKind::Function,
                    _ => BindingKind::Namespace,
                };
                self.declare(tree.id(node), binding);
                self.in_new_scope(node, ScopeKind::Block, |this| {
                    tree.for_each_child(node, |child| {
                        if child != tree.id(node) {
                            this.visit(child)
                        }
                    });
                });
            }
            _ => self.visit_children(node),
        }
    }

    fn visit_children(&mut self, node: NodeId) {
        self.tree.for_each_child(node, |child| self.visit(child));
    }

    fn visit_all(&mut self, nodes: &[NodeId]) {
        nodes.iter().for_each(|&node| self.visit(node));
    }

    /// Visits a pattern that declares variables of kind `declares`, or else assigns to them.
    fn visit_target(&mut self, node: NodeId, declares: Option<BindingKind>) {
        let tree = self.tree;
        if declares == Some(BindingKind::Parameter) {
            self.visit_all(tree.decorators(node));
        }
        match tree.kind(node) {
            Kind::Identifier => match declares {
                Some(kind) => self.declare(node, kind),
                None => self.scopes.events.push(Event::Write(node)),
            },
            Kind::ObjectPattern => tree.properties(node).iter().for_each(|&part| self.visit_target(part, declares)),
            Kind::ArrayPattern => tree.elements(node).iter().for_each(|&part| self.visit_target(part, declares)),
            Kind::ObjectProperty => {
                self.visit(tree.key(node));
                self.visit_target(tree.value(node), declares);
            }
            Kind::AssignmentPattern => {
                self.visit_target(tree.left(node), declares);
                self.visit(tree.right(node));
            }
            Kind::RestElement => self.visit_target(tree.argument(node), declares),
            Kind::TSParameterProperty => self.visit_target(tree.parameter(node), declares),
            kind if kind.is_type_wrapper() => self.visit_target(tree.expression(node), declares),
            _ => self.visit(node),
        }
    }

    fn visit_function(&mut self, node: NodeId) {
        let tree = self.tree;
        self.in_new_scope(node, ScopeKind::Function, |this| {
            tree.params(node).iter().for_each(|&param| this.visit_target(param, Some(BindingKind::Parameter)));
            match tree.body(node) {
                body if tree.kind(body) == Kind::BlockStatement => {
                    this.in_new_scope(body, ScopeKind::Body, |this| this.visit_all(tree.statements(body)));
                }
                expression => this.visit(expression),
            }
        });
    }

    fn declare_function(&mut self, function: NodeId) {
        let id = self.tree.id(function);
        self.declare(id, BindingKind::Function);
        let is_plain = !self.tree.has(function, Flags::ASYNC | Flags::GENERATOR);
        if self.current != self.var_scope && !self.is_strict && is_plain {
            self.leaks.push((self.var_scope, self.current, id));
        }
    }

    fn declare(&mut self, identifier: NodeId, kind: BindingKind) {
        if self.tree.kind(identifier) != Kind::Identifier {
            return;
        }
        let scope = if kind == BindingKind::Var { self.var_scope } else { self.current };
        self.scopes.declare(scope, identifier, kind, None);
        if scope != self.current {
            self.scopes.events.push(Event::Reach(identifier));
        }
    }

    fn in_new_scope(&mut self, node: NodeId, kind: ScopeKind, inside: impl FnOnce(&mut Self)) {
        let outer = (self.current, self.var_scope, self.is_strict);
        let id = self.scopes.scopes.len() as ScopeId;
        let parent = self.scopes.scopes.get(self.current as usize);
        self.scopes.scopes.push(Scope {
            node,
            parent: self.current,
            depth: parent.map_or(0, |parent| parent.depth + 1),
            function: parent.filter(|_| kind != ScopeKind::Function).map_or(id, |parent| parent.function),
            is_body: kind == ScopeKind::Body,
            first: NO_DECLARATION,
            last: NO_DECLARATION,
        });
        self.current = id;
        if kind != ScopeKind::Block {
            self.var_scope = id;
        }
        self.is_strict = self.is_strict || self.tree.starts_strict_code(node);
        self.scopes.events.push(Event::Open(id));
        inside(self);
        self.scopes.events.push(Event::Close);
        (self.current, self.var_scope, self.is_strict) = outer;
    }
}
