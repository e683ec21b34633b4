//! Statements, taken apart at their yields. One that has none stays whole, and only its jumps are redirected.

use shinar_ast::Name;

use super::machine::{Label, Machine, Target};
use crate::hoisting::as_assignments;
use crate::prelude::*;

impl Machine {
    /// The statements of a block, whose declarations become variables of the generator.
    pub fn statements(&mut self, cx: &mut Context, statements: &[NodeId]) {
        self.hoist_functions(cx, statements);
        for &statement in statements {
            self.statement(cx, statement, Vec::new());
        }
    }

    fn block(&mut self, cx: &mut Context, block: NodeId) {
        let statements = cx.statements(block).to_vec();
        self.statements(cx, &statements);
    }

    fn hoist_functions(&mut self, cx: &mut Context, statements: &[NodeId]) {
        for &statement in statements {
            if cx.kind(statement) == Kind::FunctionDeclaration {
                self.declaration(cx, statement);
            }
        }
    }

    fn declaration(&mut self, cx: &mut Context, declaration: NodeId) {
        if let Some(assignments) = as_assignments(cx, declaration, &mut self.variables) {
            self.effects(cx, assignments);
        }
    }

    /// `names` are the labels on the statement.
    fn statement(&mut self, cx: &mut Context, node: NodeId, mut names: Vec<Name>) {
        match cx.kind(node) {
            Kind::Missing | Kind::EmptyStatement | Kind::FunctionDeclaration => {}
            Kind::VariableDeclaration if matches!(cx.op(node), Op::Using | Op::AwaitUsing) => {
                Self::needs_transform(cx, node, "explicit-resource-management")
            }
            Kind::VariableDeclaration | Kind::ClassDeclaration => self.declaration(cx, node),
            kind if !names.is_empty() && !kind.is_loop() && kind != Kind::LabeledStatement => {
                self.breakable(names, false, None, |this, _| this.statement(cx, node, Vec::new()))
            }
            Kind::BreakStatement | Kind::ContinueStatement => match self.destination(cx, node) {
                (label, false) => self.jump(cx, label),
                (label, true) => {
                    let jump = self.runtime_jump(cx, label);
                    self.emit_return(cx, jump);
                }
            },
            Kind::LabeledStatement => {
                names.push(cx.name(cx.label(node)));
                self.statement(cx, cx.body(node), names);
            }

            _ if names.is_empty() && !must_split(cx, node) => self.whole(cx, node),
            Kind::ExpressionStatement => self.effects(cx, cx.expression(node)),
            Kind::BlockStatement => self.block(cx, node),
            Kind::ReturnStatement | Kind::ThrowStatement => {
                let value = self.expression(cx, cx.argument(node));
                let value = if cx.kind(node) == Kind::ReturnStatement { self.context.leave(cx, value) } else { value };
                cx.set_argument(node, value);
                self.emit(cx, node);
            }
            Kind::IfStatement => {
                self.branch(cx, cx.test(node), [cx.consequent(node), cx.alternate(node)], |this, cx, branch| {
                    this.statements(cx, &[branch]);
                })
            }
            Kind::ForInStatement => self.for_in(cx, node, names),
            Kind::ForOfStatement => Self::needs_transform(cx, node, "for-of"),
            Kind::SwitchStatement => self.switch(cx, node),
            Kind::TryStatement => self.try_statement(cx, node),
            Kind::WithStatement => {
                let (object, variable) = (self.expression(cx, cx.object(node)), self.temporary(cx));
                self.store(cx, variable, object);
                self.with_objects.push(variable);
                self.statement(cx, cx.body(node), names);
                self.with_objects.pop();
            }
            _ => self.counting_loop(cx, node, names),
        }
    }

    pub fn needs_transform(cx: &mut Context, node: NodeId, name: &str) {
        cx.report(node, format!("To compile the generator around this, add @babel/plugin-transform-{name}."));
    }

    /// Emits a statement that is not taken apart.
    fn whole(&mut self, cx: &mut Context, statement: NodeId) {
        let is_jump =
            |node| matches!(cx.kind(node), Kind::ReturnStatement | Kind::BreakStatement | Kind::ContinueStatement);
        for jump in cx.find_all(statement, Features::JUMP, is_jump) {
            if cx.kind(jump) == Kind::ReturnStatement {
                let value = self.context.leave(cx, cx.argument(jump));
                cx.set_argument(jump, value);
            } else if !stays_inside(cx, jump, statement) {
                let (label, _) = self.destination(cx, jump);
                let value = self.runtime_jump(cx, label);
                let replacement = cx.return_statement(value);
                cx.replace(jump, replacement);
            }
        }
        self.emit(cx, statement);
    }

    fn runtime_jump(&mut self, cx: &mut Context, label: Label) -> NodeId {
        let place = self.place(cx, label);
        self.context.jump(cx, place)
    }

    /// Where a `break` or `continue` leads, and whether there is a `finally` on the way.
    fn destination(&self, cx: &Context, jump: NodeId) -> (Label, bool) {
        let (name, is_break) = (cx.name(cx.label(jump)), cx.kind(jump) == Kind::BreakStatement);
        let mut passes_finally = false;
        let label = self.targets.iter().rev().find_map(|target| {
            passes_finally |= target.has_finally;
            let is_meant = if name == Name::NONE { target.is_breakable } else { target.names.contains(&name) };
            if is_break { target.end } else { target.next_iteration }.filter(|_| is_meant)
        });
        (label.expect("the parser has checked that a jump has a target"), passes_finally)
    }

    /// Writes a statement that can be left by a jump. `inside` gets the label of its end.
    fn breakable(
        &mut self,
        names: Vec<Name>,
        is_breakable: bool,
        next_iteration: Option<Label>,
        inside: impl FnOnce(&mut Self, Label),
    ) {
        let end = self.label();
        self.targets.push(Target { names, is_breakable, end: Some(end), next_iteration, has_finally: false });
        inside(self, end);
        self.targets.pop();
        self.reach(end);
    }

    /// An `if` or `?:`, with `write` for each of its branches.
    pub fn branch(
        &mut self,
        cx: &mut Context,
        test: NodeId,
        [then, otherwise]: [NodeId; 2],
        write: impl Fn(&mut Self, &mut Context, NodeId),
    ) {
        let (other, end) = (self.label(), self.label());
        let test = self.expression(cx, test);
        self.jump_unless(cx, test, other);
        write(self, cx, then);
        if otherwise.is_some() {
            self.jump(cx, end);
        }
        self.reach(other);
        if otherwise.is_some() {
            write(self, cx, otherwise);
        }
        self.reach(end);
    }

    /// `for (;;)`, `while` and `do`.
    fn counting_loop(&mut self, cx: &mut Context, node: NodeId, names: Vec<Name>) {
        let (init, test, update, body) = (cx.init_if_any(node), cx.test(node), cx.update_if_any(node), cx.body(node));
        let tests_last = cx.kind(node) == Kind::DoWhileStatement;
        let top = self.label();
        let next = if update.is_some() || tests_last { self.label() } else { top };
        if cx.kind(init) == Kind::VariableDeclaration {
            self.declaration(cx, init)
        } else {
            self.effects(cx, init)
        }
        self.breakable(names, true, Some(next), |this, end| {
            this.reach(top);
            if test.is_some() && !tests_last && cx.op(test) != Op::True {
                let test = this.expression(cx, test);
                this.jump_unless(cx, test, end);
            }
            this.statement(cx, body, Vec::new());
            if next != top {
                this.reach(next);
            }
            if tests_last {
                let test = this.expression(cx, test);
                return this.jump_if(cx, test, top);
            }
            this.effects(cx, update);
            this.jump(cx, top);
        });
    }

    fn for_in(&mut self, cx: &mut Context, node: NodeId, names: Vec<Name>) {
        let (mut target, body) = (cx.left(node), cx.body(node));
        if cx.kind(target) == Kind::VariableDeclaration {
            cx.for_each_bound_identifier(target, &mut |id| self.variables.push(cx.symbol(id)));
            target = cx.id(cx.declarations(target)[0]);
        }
        let (object, keys, step, top) =
            (self.expression(cx, cx.right(node)), self.temporary(cx), self.temporary(cx), self.label());
        let source = self.context.protocol.keys(cx, object);
        self.store(cx, keys, source);
        self.breakable(names, true, Some(top), |this, end| {
            this.reach(top);
            let is_done = expr!(cx, "($step = $keys()).done", step, keys);
            this.jump_if(cx, is_done, end);
            let take = expr!(cx, "$target = $step.value", target, step);
            this.effects(cx, take);
            this.statement(cx, body, Vec::new());
            this.jump(cx, top);
        });
    }

    fn switch(&mut self, cx: &mut Context, node: NodeId) {
        let cases: Vec<_> =
            cx.cases(node).iter().map(|&case| (cx.test(case), cx.statements(case).to_vec(), self.label())).collect();
        let discriminant = self.expression(cx, cx.discriminant(node));
        let tested = cases.iter().filter(|(test, ..)| test.is_some());
        cases.iter().for_each(|(_, statements, _)| self.hoist_functions(cx, statements));
        if tested.clone().any(|&(test, ..)| cx.contains(test, Features::YIELD)) {
            let value = self.save(cx, discriminant);
            for &(test, _, label) in tested {
                let matches =
                    expr!(cx, "$value === $test", test = self.expression(cx, test), value = cx.duplicate(value));
                self.jump_if(cx, matches, label);
            }
        } else {
            let jump = |&(test, _, label): &(NodeId, _, Label)| {
                let jump = self.jump_statements(cx, label);
                let statements = cx.list(&jump);
                cx.add(SwitchCase { test, statements })
            };
            let jumps: Vec<_> = tested.map(jump).collect();
            let cases = cx.list(&jumps);
            let dispatch = cx.add(SwitchStatement { discriminant, cases });
            self.emit(cx, dispatch);
        }
        self.breakable(Vec::new(), true, None, |this, end| {
            this.jump(cx, cases.iter().find(|(test, ..)| test.is_none()).map_or(end, |&(.., label)| label));
            for (_, statements, label) in &cases {
                this.reach(*label);
                statements.iter().for_each(|&statement| this.statement(cx, statement, Vec::new()));
            }
        });
    }

    fn try_statement(&mut self, cx: &mut Context, node: NodeId) {
        let (body, handler, finalizer) = (cx.body(node), cx.handler(node), cx.finalizer(node));
        let (start, end) = (self.label(), self.label());
        let (catch, finally) = (handler.get().map(|_| self.label()), finalizer.get().map(|_| self.label()));
        self.tries.push([Some(start), catch, finally, Some(end)]);
        self.targets.push(Target {
            names: Vec::new(),
            is_breakable: false,
            end: None,
            next_iteration: None,
            has_finally: finally.is_some(),
        });

        self.enter_part(cx, start);
        self.block(cx, body);
        if let Some(catch) = catch {
            self.jump(cx, finally.unwrap_or(end));
            // Only the runtime comes here, through the `switch`, which sets the place.
            self.reach_boundary(catch);
            let (context, param) = (self.context, cx.param(handler));
            let error = context.caught_value(cx, |cx| self.place(cx, start));
            cx.for_each_bound_identifier(param, &mut |id| self.variables.push(cx.symbol(id)));
            let take = if param.is_some() { cx.assign(param, error) } else { error };
            self.effects(cx, take);
            self.block(cx, cx.body(handler));
        }
        if let Some(finally) = finally {
            self.enter_part(cx, finally);
            self.block(cx, finalizer);
            let place = self.place(cx, finally);
            let resume = self.context.end_finally(cx, place);
            self.emit_return(cx, resume);
        }
        self.targets.pop();
        self.reach_boundary(end);
    }

    /// Starts a part of a `try` that control may fall into, and so has to say where it is.
    fn enter_part(&mut self, cx: &mut Context, label: Label) {
        self.reach_boundary(label);
        let statement = stmt!(cx, "$field = $place;", field = self.context.place(cx), place = self.place(cx, label));
        self.emit(cx, statement);
    }
}

/// Whether a statement yields, or jumps in a `try` whose `finally` could then still cancel that.
fn must_split(cx: &Context, statement: NodeId) -> bool {
    cx.contains(statement, Features::YIELD)
        || cx.find_first(statement, Features::JUMP, |node| cx.finalizer_if_any(node).is_some()).is_some()
}

/// Whether the target of a `break` or `continue` is `statement`, or in it.
fn stays_inside(cx: &Context, jump: NodeId, statement: NodeId) -> bool {
    let name = cx.name(cx.label(jump));
    for node in cx.ancestors(jump) {
        let is_target = match cx.kind(node) {
            Kind::LabeledStatement => cx.name(cx.label(node)) == name,
            Kind::SwitchStatement => name == Name::NONE && cx.kind(jump) == Kind::BreakStatement,
            kind => name == Name::NONE && kind.is_loop(),
        };
        if is_target || node == statement {
            return is_target;
        }
    }
    false
}
