//! The names that anonymous functions take from where they stand.
//!
//! ```js
//! var a = function () {}, { b = () => {} } = c;
//! // becomes
//! var a = function a() {}, b = (_b = c.b) === void 0 ? function b() {} : _b;
//! ```
//!
//! A transform that moves a function away from its name calls [`Context::keep_name`], which gives
//! `{ b: () => {} }.b`. That is right as it is, and this pass reduces it wherever the function can carry the name.

use rustc_hash::FxHashMap;
use shinar_ast::Name;
use shinar_ast::literal::JsString;

use super::environment::relink;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::FunctionName, Transform::BugfixEdgeFunctionName],
    wants: Features::ANONYMOUS,
    needs_symbols: true,
    run,
};

impl Context<'_> {
    /// An arrow, or a function or class expression without a name.
    pub(crate) fn is_anonymous_function(&self, node: NodeId) -> bool {
        use Kind::*;
        matches!(self.kind(node), ArrowFunctionExpression | FunctionExpression | ClassExpression)
            && self.id_if_any(node).is_none()
    }

    /// The name that an anonymous function or class would get where `node` stands, if that is known before it runs.
    pub(crate) fn inferred_name(&self, node: NodeId) -> Option<JsString> {
        let parent = self.parent(node);
        let variable = match self.kind(parent) {
            Kind::VariableDeclarator => self.id(parent),
            Kind::AssignmentPattern => self.left(parent),
            Kind::AssignmentExpression if self.op(parent).without_assignment().is_none_or(Op::is_logical) => {
                self.left(parent)
            }
            Kind::ExportDefaultDeclaration => return Some("default".into()),
            _ if self.kind(self.key_if_any(parent)) == Kind::PrivateName => {
                return Some(self.private_name_text(self.key(parent)).as_str().into());
            }
            _ if self.value_if_any(parent) != node => return None,
            Kind::ObjectProperty if self.sets_prototype(parent) => return None,
            _ => return self.static_key(parent),
        };
        let is_named = self.kind(variable) == Kind::Identifier && !self.has(variable, Flags::PARENTHESIZED);
        is_named.then(|| self.name_text(variable).into())
    }

    /// Whether a member of an object literal is `__proto__: value`.
    pub(crate) fn sets_prototype(&self, property: NodeId) -> bool {
        let key = self.key_if_any(property);
        self.kind(property) == Kind::ObjectProperty
            && !self.has(property, Flags::COMPUTED | Flags::SHORTHAND)
            && (self.name_if_any(key) == names::PROTO
                || self.kind(key) == Kind::StringLiteral && self.string_value(key) == *"__proto__")
    }

    /// `value`, in a form that has the name `name` wherever it is put, if it is an anonymous function or class.
    pub(crate) fn keep_name(&mut self, value: NodeId, name: &JsString) -> NodeId {
        let Some(name) = name.as_str().filter(|&name| name != "__proto__" && self.is_anonymous_function(value)) else {
            return value;
        };
        let property = self.named_property(name, value);
        let object = self.object_literal(&[property]);
        self.member(object, name)
    }

    /// `function`, named at run time after the value of `key`. `op` says whether it is a getter or setter.
    pub(crate) fn set_function_name(&mut self, function: NodeId, key: NodeId, op: Op) -> NodeId {
        let prefix = matches!(op, Op::Get | Op::Set).then(|| self.string(op.as_str()));
        let call = expr!(self, "_setFunctionName($function, $key, $prefix)", function, key, prefix);
        self.annotate(call, Flags::PURE);
        call
    }

    /// The default value of `pattern`, in a form that keeps its name when it is taken out.
    pub(crate) fn default_value(&mut self, pattern: NodeId) -> NodeId {
        let value = self.right(pattern);
        let name = self.is_anonymous_function(value).then(|| self.inferred_name(value)).flatten();
        name.map_or(value, |name| self.keep_name(value, &name))
    }
}

struct Candidate {
    function: NodeId,
    name: Name,
    /// The identifiers in the function that the name would come to hide from their variable.
    hidden: Vec<NodeId>,
}

fn run(cx: &mut Context) {
    let is_nameless = |node| cx.kind(node) == Kind::FunctionExpression && cx.id(node).is_none();
    let functions = cx.find_all(cx.root(), Features::ANONYMOUS, is_nameless);
    let candidate = |function| Some(Candidate { function, name: wanted_name(cx, function)?, hidden: Vec::new() });
    let mut candidates: Vec<_> = functions.into_iter().filter_map(candidate).collect();
    if candidates.is_empty() {
        return;
    }
    find_hidden(cx, &mut candidates);

    for Candidate { function, name, hidden } in candidates {
        let variable = cx.symbol(cx.id_if_any(cx.parent(function)));
        if !hidden.iter().all(|&identifier| cx.symbol(identifier) == variable && is_assigned_once(cx, variable)) {
            continue;
        }
        let symbol = cx.named_symbol(name);
        hidden.into_iter().for_each(|identifier| relink(cx, identifier, symbol));
        let id = cx.reference(symbol);
        cx.set_id(function, id);
        if let Some(wrapper) = name_wrapper(cx, function) {
            cx.replace(wrapper, function);
        }
    }
}

fn wanted_name(cx: &mut Context, function: NodeId) -> Option<Name> {
    let parent = cx.parent(function);
    let holder = match cx.kind(parent) {
        Kind::ObjectProperty if cx.span(parent).is_none() && name_wrapper(cx, function).is_none() => return None,
        Kind::ObjectProperty if !cx.has(parent, Flags::COMPUTED) => cx.key(parent),
        Kind::VariableDeclarator => cx.id(parent),
        Kind::AssignmentExpression if cx.op(parent) == Op::Assign => cx.left(parent),
        _ => return None,
    };
    let name = match cx.kind(holder) {
        Kind::Identifier if cx.has(holder, Flags::PARENTHESIZED) || is_temporary(cx, cx.symbol(holder)) => return None,
        Kind::Identifier | Kind::IdentifierName => cx.name(holder),
        Kind::StringLiteral => {
            let value = cx.string_value(holder);
            cx.names.intern(value.as_str()?)
        }
        _ => return None,
    };
    (!name.is_restricted() && name != names::PROTO && cx.names.is_es5_identifier(name)).then_some(name)
}

fn is_temporary(cx: &Context, symbol: Symbol) -> bool {
    symbol.is_local() && cx.binding(symbol).kind == BindingKind::Generated
}

/// Whether a variable holds the function that it is declared with whenever that function runs.
fn is_assigned_once(cx: &Context, symbol: Symbol) -> bool {
    let binding = cx.binding(symbol);
    matches!(binding.kind, BindingKind::Let | BindingKind::Const | BindingKind::Function) && !binding.is_reassigned
}

/// What [`Context::keep_name`] has put around a function.
fn name_wrapper(cx: &Context, function: NodeId) -> Option<NodeId> {
    let property = cx.parent(function);
    let object = cx.parent(property);
    let member = cx.parent(object);
    let is_wrapper = cx.properties_if_any(object) == [property]
        && cx.span(object).is_none()
        && cx.kind(member) == Kind::MemberExpression
        && cx.object(member) == object
        && !cx.is_assignment_target(member)
        && cx.static_key(member) == cx.static_key(property);
    is_wrapper.then_some(member)
}

/// One scan for the identifiers that have a wanted name costs less than a walk of each function.
fn find_hidden(cx: &Context, candidates: &mut [Candidate]) {
    // By name, the part of the source that such functions lie in. Should moved code slip by, it costs only the name.
    let mut extents = vec![(u32::MAX, 0); cx.names.count()];
    for candidate in &*candidates {
        let span = cx.span(cx.parent(candidate.function));
        let (start, end) = &mut extents[candidate.name.index()];
        (*start, *end) = if span.is_none() { (0, u32::MAX) } else { (span.start.min(*start), span.end.max(*end)) };
    }
    let may_be_hidden = |&node: &NodeId| {
        let ((start, end), span) = (extents[cx.name(node).index()], cx.span(node));
        span.is_none() || start <= span.start && span.end <= end
    };
    let indices: FxHashMap<_, _> = candidates.iter().map(|candidate| candidate.function).zip(0..).collect();
    let namesakes = cx.scan(|kind, name| (kind == Kind::Identifier) & (extents[name.index()].1 > 0));
    for node in namesakes.into_iter().filter(may_be_hidden) {
        let (symbol, binding) = (cx.symbol(node), cx.binding(cx.symbol(node)));
        if symbol.is_local() && !binding.is_captured && binding.kind != BindingKind::Generated {
            continue;
        }
        let around = cx.ancestors(node).take_while(|&ancestor| ancestor != binding.scope);
        for function in around.filter(|&ancestor| cx.kind(ancestor) == Kind::FunctionExpression) {
            if let Some(&index) = indices.get(&function).filter(|&&index| candidates[index].name == cx.name(node)) {
                let candidate: &mut Candidate = &mut candidates[index];
                candidate.hidden.push(node);
            }
        }
    }
}
