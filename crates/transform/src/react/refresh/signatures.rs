//! Gives each function that calls hooks a signature: a key made of those calls, and the custom hooks among them.
//!
//! ```js
//! memo(() => useTitle());
//! // becomes
//! var _s = $RefreshSig$();
//! _s(memo(_s(() => { _s(); return useTitle(); }, key, false, function () { return [useTitle]; })), key, …);
//! ```

use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::FxHashMap;

use super::{call_runtime, called_name, written};
use crate::prelude::*;

const BUILT_IN_HOOKS: &str = "useActionState useCallback useContext useDebugValue useDeferredValue useEffect \
    useFormState useFormStatus useId useImperativeHandle useInsertionEffect useLayoutEffect useMemo useOptimistic \
    useReducer useRef useState useSyncExternalStore useTransition";

/// The hooks that one function calls.
#[derive(Default)]
struct Hooks {
    /// A line for each.
    lines: Vec<String>,
    custom: Vec<NodeId>,
}

struct Signer {
    /// Of the functions that the walk is in.
    open: Vec<Hooks>,
    /// The declarators of signatures, by the block or the owner of the body that is to have them.
    pending: FxHashMap<NodeId, Vec<NodeId>>,
    always_resets: bool,
}

pub(super) fn sign(cx: &mut Context) {
    let always_resets = cx.comments.iter().any(|comment| comment.value(cx.source_text()).contains("@refresh reset"));
    cx.visit(Signer { open: Vec::new(), pending: FxHashMap::default(), always_resets });
}

impl Visitor<Context<'_>> for Signer {
    fn enter(&mut self, cx: &mut Context, node: NodeId) {
        if cx.kind(node).is_function() {
            self.open.push(Hooks::default());
        } else if let (Kind::CallExpression, Some(hooks)) = (cx.kind(node), self.open.last_mut()) {
            hooks.note(cx, node);
        }
    }

    fn exit(&mut self, cx: &mut Context, node: NodeId) {
        let kind = cx.kind(node);
        if let Some(declarators) = self.pending.remove(&node) {
            let block = if is_block(kind) { node } else { cx.ensure_block_body(node) };
            let declarations = cx.list(&declarators);
            let declaration = cx.add(VariableDeclaration { declarations }.op(Op::Var));
            cx.prepend(block, &[declaration]);
        }
        let Some(hooks) = self.open.pop_if(|_| kind.is_function()) else { return };
        let is_nameless = kind == Kind::FunctionDeclaration && cx.id(node).is_none();
        if !hooks.lines.is_empty() && !kind.is_method() && !is_nameless {
            self.sign_function(cx, node, &hooks);
        }
    }
}

impl Signer {
    fn sign_function(&mut self, cx: &mut Context, function: NodeId, hooks: &Hooks) {
        let (signature, options) = (cx.fresh_symbol("s"), cx.options);
        let (id, init) = (cx.reference(signature), call_runtime(cx, &options.refresh.signature, &[]));
        self.pending.entry(home_of(cx, function)).or_default().push(cx.add(VariableDeclarator { id, init }));
        let (body, first_call) = (cx.ensure_block_body(function), stmt!(cx, "$signature();", signature));
        cx.prepend(body, &[first_call]);

        let signed = |cx: &mut Context, value: NodeId| {
            let rest = hooks.arguments(cx, self.always_resets);
            expr!(cx, "$signature($value, $rest)", signature, value, rest)
        };
        // Wrapping the function would cost it the name that it takes from its variable.
        if let Some((id, statement)) = declaration_of(cx, function) {
            let name = cx.name(id);
            let variable = cx.identifier(name);
            let call = signed(cx, variable);
            let after = cx.statement(call);
            return cx.insert_after(statement, &[after]);
        }
        for value in std::iter::successors(Some(function), |&inner| wrapping_call(cx, inner)).collect::<Vec<_>>() {
            let place = cx.place_of(value);
            let call = signed(cx, value);
            cx.fill(place, value, call);
        }
    }
}

impl Hooks {
    fn note(&mut self, cx: &Context, call: NodeId) {
        let name = called_name(cx, call);
        if !name.strip_prefix("use").is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_uppercase())) {
            return;
        }
        let parent = cx.parent(call);
        let variables = if cx.kind(parent) == Kind::VariableDeclarator { written(cx, cx.id(parent)) } else { "" };
        // An edit of the initial state has to show.
        let initial = match (name, cx.arguments(call)) {
            ("useState", &[initial, ..]) | ("useReducer", &[_, initial, ..]) => format!("({})", written(cx, initial)),
            _ => String::new(),
        };
        self.lines.push(format!("{name}{{{variables}{initial}}}"));
        if !BUILT_IN_HOOKS.split(' ').any(|hook| hook == name) {
            self.custom.push(cx.callee(call));
        }
    }

    /// The key, whether every edit resets the state, and a function that gives the custom hooks.
    fn arguments(&self, cx: &mut Context, always_resets: bool) -> Vec<NodeId> {
        let mut key = self.lines.join("\n");
        if !cx.options.refresh.full_signatures {
            key = BASE64_STANDARD.encode(sha1_smol::Sha1::from(key).digest().bytes());
        }
        let mut arguments = vec![cx.string(&key)];
        let reachable: Vec<_> = self.custom.iter().filter_map(|&callee| reference_to(cx, callee)).collect();
        let resets = always_resets || reachable.len() < self.custom.len();
        if resets || !reachable.is_empty() {
            arguments.push(cx.boolean(resets));
        }
        if !reachable.is_empty() {
            arguments.push(expr!(cx, "function () { return [$reachable]; }", reachable));
        }
        arguments
    }
}

/// Names a hook anew, if it is a variable of the file or a property of one.
fn reference_to(cx: &mut Context, callee: NodeId) -> Option<NodeId> {
    let root = cx.object_if_any(callee).get().unwrap_or(callee);
    let name = cx.name_if_any(root);
    if cx.kind(root) != Kind::Identifier || cx.names.declarations(name) == 0 || cx.has(callee, Flags::COMPUTED) {
        return None;
    }
    let (variable, property) = (cx.identifier(name), cx.name_text(cx.property_if_any(callee)).to_owned());
    Some(if root == callee { variable } else { cx.member(variable, &property) })
}

fn is_block(kind: Kind) -> bool {
    matches!(kind, Kind::Program | Kind::BlockStatement | Kind::StaticBlock | Kind::TSModuleBlock)
}

/// The nearest block around a function, or arrow or loop whose body is to become one.
fn home_of(cx: &Context, function: NodeId) -> NodeId {
    let parent = cx.parent(function);
    let kind = cx.kind(parent);
    let is_body = (kind.is_function() || kind.is_loop()) && cx.body(parent) == function;
    if is_block(kind) || is_body { parent } else { home_of(cx, parent) }
}

/// The parent of a value, past the casts that are about to be stripped, and its child on the way there.
fn user_of(cx: &Context, value: NodeId) -> (NodeId, NodeId) {
    let parent = cx.parent(value);
    let strips = cx.is_enabled(Transform::TypeScript) || cx.is_enabled(Transform::FlowStripTypes);
    if strips && cx.kind(parent).is_type_wrapper() { user_of(cx, parent) } else { (parent, value) }
}

/// The identifier and the statement that declare a function, if another statement can follow.
fn declaration_of(cx: &Context, function: NodeId) -> Option<(NodeId, NodeId)> {
    if cx.kind(function) == Kind::FunctionDeclaration {
        return Some((cx.id(function), function));
    }
    let (declarator, _) = user_of(cx, function);
    let (id, statement) = (cx.id_if_any(declarator), cx.parent(declarator));
    let is_named = cx.kind(declarator) == Kind::VariableDeclarator && cx.kind(id) == Kind::Identifier;
    (is_named && !cx.kind(cx.parent(statement)).is_loop()).then_some((id, statement))
}

/// The call that takes a value, such as `memo(value)`. Its result may be the component that React sees.
fn wrapping_call(cx: &Context, value: NodeId) -> Option<NodeId> {
    let (user, child) = user_of(cx, value);
    match cx.kind(user) {
        Kind::AssignmentExpression if cx.right(user) == child => wrapping_call(cx, user),
        Kind::CallExpression if cx.callee(user) != child => Some(user),
        _ => None,
    }
}
