//! Finds the closures that the code of a block visibly runs before one of its declarations. It follows calls, methods,
//! accessors, constructors and callbacks through any number of functions. It goes by names and positions, and only
//! decides which uses get a check at run time.

use rustc_hash::FxHashMap;
use shinar_ast::Name;

use crate::prelude::*;

/// For each function that a block's own code leads to: the position of the first call in that code which does.
type FirstRuns = FxHashMap<NodeId, u32>;

#[derive(Default)]
pub(super) struct EarlyCalls {
    by_block: FxHashMap<NodeId, FirstRuns>,
}

impl EarlyCalls {
    fn first_runs(&mut self, cx: &Context, block: NodeId) -> &FirstRuns {
        self.by_block.entry(block).or_insert_with(|| {
            let mut follower = Follower { cx, block, runs: FirstRuns::default(), members: FxHashMap::default() };
            follower.follow(block, None);
            follower.runs
        })
    }

    /// Whether `node`, which lies in a closure of `block`, visibly runs before `declarator` has given its value.
    pub fn may_run_before(&mut self, cx: &Context, node: NodeId, block: NodeId, declarator: NodeId) -> bool {
        let end = cx.span(declarator).end;
        let deferred: Vec<_> =
            cx.ancestors(node).take_while(|&outer| outer != block).filter(|&outer| is_deferred(cx, outer)).collect();
        if deferred.is_empty() {
            return cx.span(node).start < end;
        }
        let runs = self.first_runs(cx, block);
        deferred.iter().all(|function| runs.get(function).is_some_and(|&position| position < end))
    }

    /// Where the code of `block` first calls a function that is only declared further down.
    pub fn first_hoisted_call(&mut self, cx: &Context, block: NodeId) -> Option<u32> {
        let runs = self.first_runs(cx, block).iter();
        runs.filter(|&(&function, &position)| position < cx.span(function).start).map(|(_, &position)| position).min()
    }
}

/// Code that seems only to be stored: a closure, unless it is called, or handed to a call that is made for its effect.
fn is_deferred(cx: &Context, node: NodeId) -> bool {
    let (kind, call) = (cx.kind(node), cx.parent(node));
    let is_run = || cx.is_callee(node) || cx.kind(call).is_call() && cx.is_value_unused(call);
    kind.is_class_field() && !cx.has(node, Flags::STATIC) || kind.is_function() && !is_run()
}

/// A private name counts as the public one that is spelled alike.
fn key_name(cx: &Context, key: NodeId) -> Name {
    cx.name_if_any(if cx.kind(key) == Kind::PrivateName { cx.id(key) } else { key })
}

/// The built-in methods that call their argument before they return.
const CALLING_METHODS: &[&str] = &[
    "every",
    "filter",
    "find",
    "findIndex",
    "findLast",
    "findLastIndex",
    "flatMap",
    "forEach",
    "from",
    "groupBy",
    "map",
    "reduce",
    "reduceRight",
    "replace",
    "replaceAll",
    "some",
    "sort",
    "toSorted",
];

struct Follower<'a> {
    cx: &'a Context<'a>,
    block: NodeId,
    runs: FirstRuns,
    /// The functions that the code has stored under a key, and has not run yet. Accessors have `true` beside that key.
    members: FxHashMap<(Name, bool), Vec<NodeId>>,
}

impl Follower<'_> {
    /// `first_call` is the position of the call in the block's own code that has led to `node`, if `node` is not in that
    /// code.
    fn follow(&mut self, node: NodeId, first_call: Option<u32>) {
        let cx = self.cx;
        cx.for_each_child(node, |child| match is_deferred(cx, child) {
            true => self.note_member(child),
            false => self.follow(child, first_call),
        });
        let position = first_call.unwrap_or(cx.span(node).start);
        match cx.kind(node) {
            kind if kind.is_call() || kind == Kind::NewExpression => self.follow_call(node, position),
            Kind::TaggedTemplateExpression => _ = self.call(cx.tag(node), position),
            kind if kind.is_member() => _ = self.run_members((key_name(cx, cx.property(node)), true), position),
            _ => {}
        }
    }

    fn follow_call(&mut self, call: NodeId, position: u32) {
        let (cx, callee) = (self.cx, self.cx.callee(call));
        let method = cx.name_if_any(cx.property_if_any(callee));
        let is_forwarded = matches!(cx.names.text(method), "call" | "apply");
        let is_own = self.call(callee, position) | (is_forwarded && self.call(cx.object_if_any(callee), position));
        if is_own
            || cx.is_value_unused(call)
            || CALLING_METHODS.contains(&cx.names.text(method))
            || cx.name_text_if_any(callee) == "Promise"
        {
            cx.arguments(call).iter().for_each(|&argument| _ = self.run(argument, position));
        }
    }

    /// Follows what a callee may be, and tells whether the block has any such function.
    fn call(&mut self, callee: NodeId, position: u32) -> bool {
        let method = key_name(self.cx, self.cx.property_if_any(callee));
        self.run(callee, position) | self.run_members((method, false), position)
    }

    fn note_member(&mut self, deferred: NodeId) {
        let (cx, holder) = (self.cx, self.cx.parent(deferred));
        let (key, function) = match cx.kind(deferred) {
            kind if kind.is_class_field() => (cx.key(deferred), cx.value(deferred)),
            kind if kind.is_method() => (cx.key(deferred), deferred),
            _ if cx.kind(holder) == Kind::AssignmentExpression => (cx.property_if_any(cx.left(holder)), deferred),
            _ => (cx.key_if_any(holder), deferred),
        };
        if matches!(cx.kind(key), Kind::IdentifierName | Kind::PrivateName) && cx.kind(function).is_function() {
            let is_accessor = matches!(cx.op(function), Op::Get | Op::Set);
            self.members.entry((key_name(cx, key), is_accessor)).or_default().push(function);
        }
    }

    /// Tells whether there were any.
    fn run_members(&mut self, key: (Name, bool), position: u32) -> bool {
        let Some(functions) = self.members.get_mut(&key).map(std::mem::take) else { return false };
        functions.into_iter().for_each(|function| self.enter(function, position));
        true
    }

    /// Follows the function or class that an expression is or names, and tells whether the block has one.
    fn run(&mut self, mut code: NodeId, position: u32) -> bool {
        let cx = self.cx;
        if cx.kind(code) == Kind::Identifier {
            let declaration = cx.binding(cx.symbol(code)).declaration;
            let holder = Some(cx.parent(declaration)).filter(|&holder| cx.id_if_any(holder) == declaration);
            let holder = holder.unwrap_or_default();
            code = if cx.kind(holder) == Kind::VariableDeclarator { cx.init(holder) } else { holder };
        }
        let is_own = (cx.kind(code).is_function() || cx.kind(code).is_class())
            && cx.ancestors(code).any(|outer| outer == self.block);
        if is_own {
            self.enter(code, position);
        }
        is_own
    }

    fn enter(&mut self, code: NodeId, position: u32) {
        let cx = self.cx;
        if self.runs.contains_key(&code) {
            return;
        }
        self.runs.insert(code, position);
        if !cx.kind(code).is_class() {
            return self.follow(code, Some(position));
        }
        self.run(cx.super_class(code), position);
        for &member in cx.members(cx.body(code)) {
            if cx.op(member) == Op::Constructor || cx.kind(member).is_class_field() {
                self.enter(member, position);
            }
        }
    }
}
