//! A state machine while it is being written: a flat list of statements, with places between them to jump to.

use shinar_ast::Name;

use super::protocol::{MachineContext, Protocol};
use crate::prelude::*;

/// A place in the machine. It gets its number when the code reaches it, so numbers rise through the code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Label(usize);

/// A statement around the code being written, as a `break` or `continue` sees it.
pub(super) struct Target {
    pub names: Vec<Name>,
    /// Whether a `break` without a label means this statement.
    pub is_breakable: bool,
    pub end: Option<Label>,
    pub next_iteration: Option<Label>,
    /// A `try` with a `finally`, which a jump has to pass through the runtime to leave.
    pub has_finally: bool,
}

pub(super) struct Machine {
    pub context: MachineContext,
    /// The variables that have to outlive a step.
    pub variables: Vec<Symbol>,
    pub targets: Vec<Target>,
    /// The objects of the `with` statements around the code.
    pub with_objects: Vec<Symbol>,
    /// The places of the `try`, `catch`, `finally` and end of each `try` statement, outer ones first.
    pub tries: Vec<[Option<Label>; 4]>,
    cases: Vec<Vec<NodeId>>,
    /// By label: its case.
    places: Vec<Option<usize>>,
    /// The number literals that wait for a label's place.
    uses: Vec<(NodeId, Label)>,
    /// The last case is a boundary of a `try`, whose number no other label may share.
    is_boundary: bool,
}

impl Machine {
    pub fn new(cx: &mut Context, protocol: Protocol) -> Self {
        Self {
            context: MachineContext { protocol, symbol: cx.fresh_symbol("context") },
            variables: Vec::new(),
            targets: Vec::new(),
            with_objects: Vec::new(),
            tries: Vec::new(),
            cases: vec![Vec::new()],
            places: Vec::new(),
            uses: Vec::new(),
            is_boundary: false,
        }
    }

    pub fn label(&mut self) -> Label {
        self.places.push(None);
        Label(self.places.len() - 1)
    }

    /// Puts a label here.
    pub fn reach(&mut self, label: Label) {
        if self.is_boundary || self.cases.last().is_some_and(|case| !case.is_empty()) {
            self.cases.push(Vec::new());
        }
        self.is_boundary = false;
        self.places[label.0] = Some(self.cases.len() - 1);
    }

    /// Puts a label here that the runtime compares others with.
    pub fn reach_boundary(&mut self, label: Label) {
        self.is_boundary = true;
        self.reach(label);
        self.is_boundary = true;
    }

    /// The number of a label.
    pub fn place(&mut self, cx: &mut Context, label: Label) -> NodeId {
        let number = cx.number(0.0);
        self.uses.push((number, label));
        number
    }

    /// Whether control can get here from the statement before.
    fn is_reachable(&self, cx: &Context) -> bool {
        let last = self.cases.last().and_then(|case| case.last());
        last.is_none_or(|&last| {
            !matches!(cx.kind(last), Kind::ReturnStatement | Kind::ThrowStatement | Kind::ContinueStatement)
        })
    }

    pub fn emit(&mut self, cx: &mut Context, mut statement: NodeId) {
        if !self.is_reachable(cx) {
            return;
        }
        for &object in self.with_objects.iter().rev() {
            let object = cx.reference(object);
            statement = cx.add(WithStatement { object, body: statement });
        }
        if let Some(case) = self.cases.last_mut() {
            case.push(statement);
        }
    }

    /// Evaluates an expression for its effects.
    pub fn evaluate(&mut self, cx: &mut Context, expression: NodeId) {
        let is_inert = cx.is_constant(expression)
            || [expression, cx.object_if_any(expression)].iter().any(|&node| self.is_own_variable(cx, node));
        if !is_inert {
            let statement = cx.statement(expression);
            self.emit(cx, statement);
        }
    }

    fn is_own_variable(&self, cx: &Context, node: NodeId) -> bool {
        cx.symbol_if_any(node) == self.context.symbol
            || cx.kind(node) == Kind::Identifier && cx.has(node, Flags::SAVED_VALUE)
    }

    pub fn emit_return(&mut self, cx: &mut Context, value: NodeId) {
        let statement = cx.return_statement(value);
        self.emit(cx, statement);
    }

    pub fn temporary(&mut self, cx: &mut Context) -> Symbol {
        let temporary = cx.fresh_symbol("t");
        self.variables.push(temporary);
        temporary
    }

    pub fn store(&mut self, cx: &mut Context, variable: Symbol, value: NodeId) {
        let statement = stmt!(cx, "$variable = $value;", variable, value);
        self.emit(cx, statement);
    }

    /// A use of a temporary that will not change again. It is marked, so that it is not saved a second time.
    pub fn saved_use(cx: &mut Context, temporary: Symbol) -> NodeId {
        let identifier = cx.reference(temporary);
        cx.annotate(identifier, Flags::SAVED_VALUE);
        identifier
    }

    /// Evaluates an expression now, and gives one that has the same value after any number of yields.
    pub fn save(&mut self, cx: &mut Context, value: NodeId) -> NodeId {
        if cx.is_constant(value) || cx.kind(value) == Kind::Identifier && cx.has(value, Flags::SAVED_VALUE) {
            return value;
        }
        let temporary = self.temporary(cx);
        self.store(cx, temporary, value);
        Self::saved_use(cx, temporary)
    }

    /// `_context.n = label;`
    pub fn set_next(&mut self, cx: &mut Context, label: Label) -> NodeId {
        stmt!(cx, "$next = $place;", next = self.context.next_place(cx), place = self.place(cx, label))
    }

    /// The statements of a jump, for a place where `continue` means the machine's own loop.
    pub fn jump_statements(&mut self, cx: &mut Context, label: Label) -> [NodeId; 2] {
        [self.set_next(cx, label), cx.add(ContinueStatement { label: NodeId::NONE })]
    }

    pub fn jump(&mut self, cx: &mut Context, label: Label) {
        for statement in self.jump_statements(cx, label) {
            self.emit(cx, statement);
        }
    }

    pub fn jump_if(&mut self, cx: &mut Context, test: NodeId, label: Label) {
        let jump = self.jump_statements(cx, label);
        let statement = stmt!(cx, "if ($test) { $jump; }", test, jump = &jump[..]);
        self.emit(cx, statement);
    }

    pub fn jump_unless(&mut self, cx: &mut Context, test: NodeId, label: Label) {
        let opposite = if cx.op(test) == Op::Not { cx.argument(test) } else { cx.unary(Op::Not, test) };
        self.jump_if(cx, opposite, label);
    }

    /// Gives the declaration of the variables if there are any, the function that makes a step, and the table of `try`s.
    pub fn finish(mut self, cx: &mut Context) -> (Option<NodeId>, NodeId, NodeId) {
        let done = self.context.leave(cx, NodeId::NONE);
        self.emit_return(cx, done);
        let mut entries = Vec::new();
        for labels in std::mem::take(&mut self.tries) {
            let len = if labels[2].is_some() { 4 } else { 2 };
            let places: Vec<_> = labels[..len]
                .iter()
                .map(|label| label.map(|label| self.place(cx, label)).unwrap_or_default())
                .collect();
            entries.push(cx.array(&places));
        }
        if self.context.protocol == Protocol::Current {
            entries.reverse();
        }
        for &(number, label) in &self.uses {
            cx.set_raw(number, &self.places[label.0].expect("every label is reached").to_string());
        }

        let case = |(place, statements): (usize, &Vec<NodeId>)| {
            let (test, statements) = (cx.number(place as f64), cx.list(statements));
            cx.add(SwitchCase { test, statements })
        };
        let mut cases: Vec<_> = self.cases.iter().enumerate().map(case).collect();
        cases.extend(self.context.last_case(cx));
        let mut discriminant = self.context.next_place(cx);
        if !entries.is_empty() {
            discriminant = expr!(cx, "$place = $discriminant", place = self.context.place(cx), discriminant);
        }
        let cases = cx.list(&cases);
        let step = expr!(
            cx,
            "function ($context) { for (;;) $switch; }",
            context = self.context.symbol,
            switch = cx.add(SwitchStatement { discriminant, cases })
        );

        let declarator = |&variable: &Symbol| {
            let id = cx.reference(variable);
            cx.add(VariableDeclarator { id, init: NodeId::NONE })
        };
        let declarators: Vec<_> = self.variables.iter().map(declarator).collect();
        let declarations = cx.list(&declarators);
        let variables = (!declarators.is_empty()).then(|| cx.add(VariableDeclaration { declarations }.op(Op::Var)));
        (variables, step, if entries.is_empty() { NodeId::NONE } else { cx.array(&entries) })
    }
}
