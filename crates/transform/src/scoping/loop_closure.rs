//! Gives each iteration variables of its own, where a closure could tell.
//!
//! ```js
//! for (let i = 0; i < 3; i++) all.push(() => i);
//! // becomes
//! var _loop = function (i) { all.push(() => i); };
//! for (var i = 0; i < 3; i++) _loop(i);
//! ```

use rustc_hash::FxHashSet;

use super::jumps::Jumps;
use super::split_variables;
use crate::functions::environment::Environments;
use crate::hoisting::to_assignments;
use crate::patterns::move_head_into_body;
use crate::prelude::*;

/// Lowers the loop that the walker is leaving, whose `let` and `const` were `variables`. Gives those variables that
/// closures need anew each time the whole loop starts.
pub(super) fn lower(
    cx: &mut Context,
    node: NodeId,
    variables: &[Symbol],
    environments: &mut Environments,
) -> Vec<Symbol> {
    let captured = captured_among(cx, node, variables);
    if captured.is_empty() {
        return Vec::new();
    }
    if cx.options.lowering.forbid_loop_closures {
        cx.report(node, "Compiling `let` or `const` in this loop would add a closure (throwIfClosureRequired).");
    }
    if cx.contains(cx.left_if_any(node), Features::FUNCTION) {
        move_head_into_body(cx, node);
    }
    let head = cx.bound_identifiers(cx.init_if_any(node).get().unwrap_or(cx.left_if_any(node)));
    let head: Vec<_> = head.into_iter().map(|id| cx.symbol(id)).filter(|symbol| captured.contains(symbol)).collect();
    let per_entry = separate_initializer(cx, node, &head);
    move_steps_into_body(cx, node, &head);
    wrap_body(cx, node, &head, variables, environments);
    per_entry
}

fn captured_among(cx: &Context, node: NodeId, variables: &[Symbol]) -> FxHashSet<Symbol> {
    if !cx.contains(node, CLOSURES) {
        return FxHashSet::default();
    }
    let mut used = None;
    let is_captured = |symbol: &Symbol| match cx.binding(*symbol) {
        // The transforms since the last link have put these in closures of their own.
        binding if matches!(binding.kind, BindingKind::Generated | BindingKind::Class) => {
            used.get_or_insert_with(|| used_by_closures(cx, node)).contains(symbol)
        }
        binding => binding.is_captured,
    };
    variables.iter().copied().filter(is_captured).collect()
}

const CLOSURES: Features = Features::FUNCTION.union(Features::CLASS_ELEMENT);

fn used_by_closures(cx: &Context, code: NodeId) -> FxHashSet<Symbol> {
    fn search(cx: &Context, node: NodeId, is_inside: bool, used: &mut FxHashSet<Symbol>) {
        let kind = cx.kind(node);
        if kind == Kind::Identifier && is_inside {
            used.insert(cx.symbol(node));
        } else if is_inside || cx.contains(node, CLOSURES) {
            let is_inside = is_inside || kind.is_function() || kind.is_class_field();
            cx.for_each_child(node, |child| search(cx, child, is_inside, used));
        }
    }
    let mut used = FxHashSet::default();
    search(cx, code, false, &mut used);
    used
}

/// In `for (let i = 0, get = () => i; ; i++)`, the closure sees an `i` of which the first iteration only has a copy.
fn separate_initializer(cx: &mut Context, node: NodeId, head: &[Symbol]) -> Vec<Symbol> {
    let init = cx.init_if_any(node);
    let used = used_by_closures(cx, init);
    let copies: Vec<_> = head.iter().copied().filter(|variable| used.contains(variable)).collect();
    let originals = split_variables(cx, &copies, &[init]);
    for (copy, &original) in copies.into_iter().zip(&originals) {
        add_declarator(cx, init, copy, |cx| cx.reference(original));
    }
    originals
}

/// A closure in the test or update of a `for` sees the variables of the iteration that comes next.
fn move_steps_into_body(cx: &mut Context, node: NodeId, head: &[Symbol]) {
    let (test, update) = (cx.test_if_any(node), cx.update_if_any(node));
    let captures = |part| {
        let used = used_by_closures(cx, part);
        head.iter().any(|variable| used.contains(variable))
    };
    if !captures(test) && !captures(update) {
        return;
    }
    cx.set_test(node, NodeId::NONE);
    cx.set_update(node, NodeId::NONE);
    let mut steps = Vec::new();
    if update.is_some() {
        let is_first = cx.fresh_symbol("isFirst");
        add_declarator(cx, cx.init(node), is_first, |cx| cx.boolean(true));
        steps.push(stmt!(cx, "if ($is_first) $is_first = false; else $update;", is_first, update));
    }
    if test.is_some() {
        let exit = cx.add(BreakStatement { label: NodeId::NONE });
        steps.push(stmt!(cx, "if (!$test) $exit;", test, exit));
    }
    let body = cx.ensure_block_body(node);
    cx.prepend(body, &steps);
}

fn add_declarator(cx: &mut Context, declaration: NodeId, variable: Symbol, value: impl FnOnce(&mut Context) -> NodeId) {
    let (id, init) = (cx.reference(variable), value(cx));
    let declarator = cx.add(VariableDeclarator { id, init });
    let declarators = [cx.declarations(declaration), &[declarator]].concat();
    cx.set_declarations(declaration, &declarators);
}

fn wrap_body(cx: &mut Context, node: NodeId, head: &[Symbol], variables: &[Symbol], environments: &mut Environments) {
    let mut body = cx.ensure_block_body(node);
    hoist_vars(cx, body, variables);
    environments.capture(cx, body, Features::ENVIRONMENT);

    // What the body assigns to a variable of a `for` is where the next iteration starts from.
    let assigned = match cx.kind(node) == Kind::ForStatement && !head.is_empty() {
        true => cx.find_all(body, Features::ANY, |node| {
            head.contains(&cx.symbol_if_any(node)) && cx.is_assignment_target(node)
        }),
        false => Vec::new(),
    };
    let assigned: Vec<_> = assigned.into_iter().map(|id| cx.symbol(id)).collect();
    let (mut params, mut arguments, mut epilogue) = (Vec::new(), Vec::new(), Vec::new());
    for &outer in head {
        let inner = if assigned.contains(&outer) { split_variables(cx, &[outer], &[body])[0] } else { outer };
        if inner != outer {
            epilogue.push(stmt!(cx, "$outer = $inner;", outer, inner));
        }
        params.push(cx.reference(inner));
        arguments.push(cx.reference(outer));
    }

    let (flags, jumps) = (flags_of_closure(cx, body), Jumps::redirect(cx, node, !epilogue.is_empty()));
    if let Some(label) = jumps.end_of_body {
        let label = cx.add(IdentifierName { name: label });
        let labeled = cx.add(LabeledStatement { label, body });
        body = cx.block(&[labeled]);
    }
    cx.append(body, &epilogue);
    let function = cx.function(&params, body);
    cx.add_flags(function, flags);

    let closure = cx.fresh_symbol("loop");
    let mut call = expr!(cx, "$closure($arguments)", closure, arguments);
    if flags.contains(Flags::GENERATOR) {
        call = cx.add(YieldExpression { argument: call }.flags(Flags::DELEGATE));
    } else if flags.contains(Flags::ASYNC) {
        call = cx.add(AwaitExpression { argument: call });
    }
    let iteration = jumps.dispatch(cx, call);
    cx.set_body(node, iteration);
    let declaration = stmt!(cx, "var $closure = $function;", closure, function);
    cx.insert_before(node, &[declaration]);
}

/// Whether the function that takes `body` must be a generator, and whether async.
fn flags_of_closure(cx: &Context, body: NodeId) -> Flags {
    let awaits =
        |node| cx.kind(node) == Kind::AwaitExpression || cx.has(node, Flags::AWAIT) || cx.op(node) == Op::AwaitUsing;
    if cx.find_first(body, Features::YIELD, |node| cx.kind(node) == Kind::YieldExpression).is_some() {
        let function = cx.ancestors(body).find(|&node| cx.kind(node).is_function()).unwrap_or_default();
        cx.flags(function) & Flags::ASYNC | Flags::GENERATOR
    } else if cx.find_first(body, Features::AWAIT, awaits).is_none() {
        Flags::empty()
    } else {
        Flags::ASYNC
    }
}

/// The `var`s of the source outlive the loop, so their declarations leave its body.
fn hoist_vars(cx: &mut Context, body: NodeId, own: &[Symbol]) {
    use BindingKind::*;
    let own: FxHashSet<_> = own.iter().collect();
    let outlives = |id| {
        !matches!(cx.binding(cx.symbol(id)).kind, Let | Const | Class | Generated) && !own.contains(&cx.symbol(id))
    };
    let is_hoisted = |node| cx.op(node) == Op::Var && cx.bound_identifiers(node).into_iter().any(outlives);
    let (declarations, mut hoisted) = (cx.find_all(body, Features::VAR, is_hoisted), Vec::new());
    if declarations.is_empty() {
        return;
    }
    // In a walk, a list is rebuilt once however many of its statements go.
    let declarations: FxHashSet<_> = declarations.into_iter().collect();
    cx.on_exit_within(body, Features::VAR, |cx, node| {
        if declarations.contains(&node) {
            to_assignments(cx, node, &mut hoisted);
        }
    });
    hoisted.into_iter().for_each(|variable| cx.hoist_variable(variable));
}
