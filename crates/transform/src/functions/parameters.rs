//! ```js
//! function f(a, { b }, c = 1) {}
//! // becomes
//! function f(a, _ref) {
//!   var { b } = _ref, c = arguments.length > 2 && arguments[2] !== void 0 ? arguments[2] : 1;
//! }
//! ```
//!
//! Where the targets have parameters but lack some patterns, a list with such a pattern has its patterns and default
//! values moved into the body, for the transform of patterns to find.

use rustc_hash::FxHashSet;

use super::environment::{Environments, function_uses};
use super::rest;
use crate::patterns::is_lowered_pattern;
use crate::prelude::*;

/// Whether the lowered parameters of a function read `arguments`, which an arrow does not have.
pub(super) fn need_arguments(cx: &Context, function: NodeId) -> bool {
    let has = |kind| cx.params(function).iter().any(|&param| cx.kind(param) == kind);
    cx.is_enabled(Transform::Parameters)
        && (has(Kind::RestElement) || has(Kind::AssignmentPattern) && hides_optional(cx, function))
}

/// Whether the parameters from the first default value on leave the list, so that `length` does not count them.
fn hides_optional(cx: &Context, function: NodeId) -> bool {
    cx.is_enabled(Transform::Parameters)
        && cx.op(function) != Op::Set
        && !cx.assumes(Transform::Parameters, Assumptions::IGNORE_FUNCTION_LENGTH)
}

/// Whether the parameters have a pattern to lower, and might mean something else in the body: that declares one of the
/// names in them, or belongs to a generator.
pub(super) fn need_symbols(cx: &Context, function: NodeId) -> bool {
    let (params, body) = (cx.params(function), cx.body(function));
    if !params.iter().any(|&param| is_lowered_pattern(cx, param)) {
        return false;
    }
    if cx.has(function, Flags::GENERATOR) && !cx.has(function, Flags::WAS_ASYNC) {
        return true;
    }
    if cx.kind(body) != Kind::BlockStatement {
        return false;
    }
    let hoisted = Features::VAR | Features::FUNCTION_DECLARATION;
    let is_hoisted = |node| cx.op(node) == Op::Var || cx.kind(node) == Kind::FunctionDeclaration;
    let declarations = cx.find_all(body, hoisted, is_hoisted).into_iter().chain(cx.statements(body).iter().copied());
    let mut declared = FxHashSet::default();
    declarations.for_each(|node| cx.for_each_bound_identifier(node, &mut |id| _ = declared.insert(cx.name(id))));
    let is_redeclared = |node| cx.kind(node) == Kind::Identifier && declared.contains(&cx.name(node));
    params.iter().any(|&param| cx.find_first(param, Features::ANY, is_redeclared).is_some())
}

pub(super) fn lower(cx: &mut Context, function: NodeId, environments: &mut Environments) {
    let lowers_all = cx.is_enabled(Transform::Parameters);
    let is_lowered = |&param: &NodeId| match lowers_all {
        true => cx.kind(param) != Kind::Identifier && cx.contains(param, Features::PATTERN),
        false => is_lowered_pattern(cx, param),
    };
    if cx.params(function).iter().any(is_lowered) {
        move_into_body(cx, function, environments);
    }
}

/// Leaves nothing in the list that runs code. Only a generator needs `environments`.
pub(crate) fn move_into_body(cx: &mut Context, function: NodeId, environments: &mut Environments) {
    let lowers_all = cx.is_enabled(Transform::Parameters);
    let params = cx.params(function).to_vec();
    let body = cx.ensure_block_body(function);
    let starts_eagerly = runs_before_first_next(cx, function);
    let copies = separate_from_body(cx, function, starts_eagerly);
    let uses_arguments =
        cx.kind(function) != Kind::ArrowFunctionExpression && function_uses(cx, function, Features::ARGUMENTS);
    // In sloppy code, a list of plain parameters would be tied to the elements of `arguments`.
    let is_aliased = uses_arguments && !cx.is_strict(function);

    let mut prologue = Prologue::default();
    let mut formals = Vec::new();
    let mut is_hidden = false;
    for (index, &param) in params.iter().enumerate() {
        let kind = cx.kind(param);
        is_hidden |= kind == Kind::AssignmentPattern && hides_optional(cx, function);
        match kind {
            Kind::RestElement if lowers_all => rest::lower(cx, function, index, uses_arguments, &mut prologue),
            _ if is_hidden => prologue.read_from_arguments(cx, param, index),
            Kind::Identifier if !is_aliased => formals.push(param),
            _ => formals.push(prologue.read_from_formal(cx, param, is_aliased)),
        }
    }
    let mut statements = prologue.finish(cx);

    cx.prepend(body, &copies);
    if starts_eagerly && cx.is_enabled(Transform::Regenerator) && !cx.has(function, Flags::ASYNC) {
        // The transform of generators leaves the statements up to this one out of its state machine.
        statements.last().into_iter().for_each(|&last| cx.annotate(last, Flags::ENDS_PARAMETERS));
        cx.prepend(body, &statements);
    } else if starts_eagerly {
        environments.capture(cx, body, Features::ENVIRONMENT);
        let inner = cx.statements(body).to_vec();
        let generator = expr!(cx, "function* () { $inner; }", inner);
        let asynchrony = cx.flags(function) & Flags::ASYNC;
        cx.add_flags(generator, asynchrony);
        cx.remove_flags(function, Flags::ASYNC | Flags::GENERATOR);
        statements.push(stmt!(cx, "return $generator();", generator));
        cx.set_statements(body, &statements);
    } else {
        cx.prepend(body, &statements);
    }
    cx.set_params(function, &formals);
}

/// Unused parameters that give another function the `length` of this one.
pub(crate) fn stand_ins(cx: &mut Context, function: NodeId) -> Vec<NodeId> {
    let is_required = |&&param: &&NodeId| !matches!(cx.kind(param), Kind::AssignmentPattern | Kind::RestElement);
    let length = cx.params(function).iter().take_while(is_required).count();
    let stand_in = |_| {
        let symbol = cx.fresh_symbol("x");
        cx.reference(symbol)
    };
    (0..length).map(stand_in).collect()
}

/// A generator evaluates its parameters when it is called, and its body only later.
fn runs_before_first_next(cx: &Context, function: NodeId) -> bool {
    // The generator that stands for an async function is started at once.
    cx.has(function, Flags::GENERATOR) && !cx.has(function, Flags::WAS_ASYNC) && are_observable(cx, function)
}

/// Whether the program could tell when the parameters of a function are evaluated.
pub(crate) fn are_observable(cx: &Context, function: NodeId) -> bool {
    cx.params(function).iter().any(|&param| match cx.kind(param) {
        Kind::Identifier => false,
        Kind::RestElement => cx.kind(cx.argument(param)) != Kind::Identifier,
        Kind::AssignmentPattern => cx.kind(cx.left(param)) != Kind::Identifier || !cx.is_inert(cx.right(param)),
        _ => true,
    })
}

/// A `var` or function of the body that repeats a parameter is a variable apart. Where that can be seen, the
/// parameter gets a new symbol. Gives the statements that start each such `var` with the value of its parameter.
pub(crate) fn separate_from_body(cx: &mut Context, function: NodeId, body_moves: bool) -> Vec<NodeId> {
    let (params, body) = (cx.params(function), cx.body(function));
    let mut repeated = Vec::new();
    for &param in params {
        cx.for_each_bound_identifier(param, &mut |id| {
            repeated.extend(Some(cx.symbol(id)).filter(|&symbol| cx.binding(symbol).is_reassigned));
        });
    }
    if repeated.is_empty() {
        return Vec::new();
    }
    let declared_by = |nodes: &mut dyn Iterator<Item = NodeId>| -> FxHashSet<_> {
        nodes.flat_map(|node| cx.bound_identifiers(node)).map(|id| cx.symbol(id)).collect()
    };
    let functions = declared_by(
        &mut cx.statements(body).iter().copied().filter(|&node| cx.kind(node) == Kind::FunctionDeclaration),
    );
    let variables = match body_moves || params.iter().any(|&param| cx.contains(param, Features::FUNCTION)) {
        true => declared_by(&mut cx.find_all(body, Features::VAR, |node| cx.op(node) == Op::Var).into_iter()),
        false => FxHashSet::default(),
    };
    repeated.retain(|symbol| functions.contains(symbol) || variables.contains(symbol));

    let (params, mut copies) = (params.to_vec(), Vec::new());
    for (parameter, variable) in crate::scoping::split_variables(cx, &repeated, &params).into_iter().zip(repeated) {
        if !functions.contains(&variable) {
            copies.push(stmt!(cx, "var $variable = $parameter;", variable, parameter));
        }
    }
    copies
}

/// The statements that give the parameters their values.
#[derive(Default)]
pub(super) struct Prologue {
    statements: Vec<NodeId>,
    declarators: Vec<NodeId>,
}

impl Prologue {
    pub fn declare(&mut self, cx: &mut Context, id: NodeId, init: NodeId) {
        self.declarators.push(cx.add(VariableDeclarator { id, init }));
    }

    pub fn run(&mut self, cx: &mut Context, statement: NodeId) {
        self.end_declaration(cx);
        self.statements.push(statement);
    }

    fn end_declaration(&mut self, cx: &mut Context) {
        if !self.declarators.is_empty() {
            let declarations = cx.list(&self.declarators);
            self.statements.push(cx.add(VariableDeclaration { declarations }.op(Op::Var)));
            self.declarators.clear();
        }
    }

    fn finish(mut self, cx: &mut Context) -> Vec<NodeId> {
        self.end_declaration(cx);
        self.statements
    }

    fn read_from_arguments(&mut self, cx: &mut Context, param: NodeId, index: usize) {
        if cx.kind(param) != Kind::AssignmentPattern {
            let value = expr!(cx, "arguments.length > $index ? arguments[$index] : void 0", index);
            return self.declare(cx, param, value);
        }
        let (target, fallback) = (cx.left(param), cx.default_value(param));
        let value = expr!(
            cx,
            "arguments.length > $index && arguments[$index] !== void 0 ? arguments[$index] : $fallback",
            index,
            fallback
        );
        self.declare(cx, target, value);
    }

    /// Gives what takes the place of `param` in the list.
    fn read_from_formal(&mut self, cx: &mut Context, param: NodeId, is_aliased: bool) -> NodeId {
        let kind = cx.kind(param);
        let (target, fallback) = match kind {
            Kind::AssignmentPattern => (cx.left(param), cx.default_value(param)),
            Kind::RestElement => (cx.argument(param), NodeId::NONE),
            _ => (param, NodeId::NONE),
        };
        let formal = if cx.kind(target) == Kind::Identifier && !is_aliased {
            if fallback.is_some() {
                let variable = cx.another_use(target);
                let statement = stmt!(cx, "if ($variable === void 0) $variable = $fallback;", variable, fallback);
                self.run(cx, statement);
            }
            target
        } else {
            let given = cx.fresh_symbol("ref");
            let value = match fallback.is_some() {
                true => expr!(cx, "$given === void 0 ? $fallback : $given", given, fallback),
                false => cx.reference(given),
            };
            self.declare(cx, target, value);
            cx.reference(given)
        };
        match kind {
            Kind::RestElement => cx.add(RestElement { argument: formal }),
            Kind::AssignmentPattern if !cx.is_enabled(Transform::Parameters) => {
                let right = cx.undefined();
                cx.add(AssignmentPattern { left: formal, right })
            }
            _ => formal,
        }
    }
}
