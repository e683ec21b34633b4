//! Lets code move into a new plain function, which would give it another `this`, `arguments`, `new.target` and `super`.
//!
//! ```js
//! function f() { return () => this.a + arguments[0]; }
//! // becomes
//! function f() { var _this = this, _arguments = arguments; return () => _this.a + _arguments[0]; }
//! ```
//!
//! A pass makes one [`Environments`], calls [`Environments::capture`] on code while that is still in its old place,
//! and calls [`Environments::declare`] after its walk.

use rustc_hash::FxHashMap;

use crate::prelude::*;

/// What a variable holds for the code that has moved.
#[derive(Clone, Copy, PartialEq)]
enum Capture {
    This,
    /// `() => this`, where no statement can tell when `super()` has run.
    LateThis,
    Arguments,
    NewTarget,
    SuperCall,
    SuperGet,
    /// Gives an object whose `value` reads and writes a property of `super`.
    SuperTarget,
}

struct Environment {
    /// The program, a function or a static block; or, where there is no body to declare variables in, the class
    /// field, default value or computed key of a parameter.
    owner: NodeId,
    variables: Vec<(Capture, Symbol)>,
}

/// The variables that one pass has asked of each owner.
#[derive(Default)]
pub(crate) struct Environments {
    all: Vec<Environment>,
    by_owner: FxHashMap<NodeId, usize>,
}

impl Environments {
    /// Replaces the uses in `code` of `what`, a part of [`Features::ENVIRONMENT`], with variables of their owner.
    ///
    /// `code` is an arrow, an expression or a statement, or the body or a whole parameter of the owner itself. It may
    /// then be replaced, but the owner must stay in the tree; its variables go in the body that it has at the end.
    pub fn capture(&mut self, cx: &mut Context, code: NodeId, what: Features) {
        let uses = uses_in(cx, code, what);
        if uses.is_empty() {
            return;
        }
        let owner = owner_of(cx, code);
        let index = *self.by_owner.entry(owner).or_insert(self.all.len());
        if index == self.all.len() {
            self.all.push(Environment { owner, variables: Vec::new() });
        }
        self.all[index].replace(cx, &uses, what);
    }

    /// Declares the variables. Call it outside any walk.
    pub fn declare(self, cx: &mut Context) {
        self.all.into_iter().for_each(|environment| environment.declare(cx));
    }
}

/// The `this`, `arguments`, `new.target` and `super` among `what` that `code` takes from around it.
pub(crate) fn uses_in(cx: &Context, code: NodeId, what: Features) -> Vec<NodeId> {
    cx.find_all(code, what, |node| is_use(cx, node))
}

/// Whether there are any [`uses_in`] `code`.
pub(crate) fn code_uses(cx: &Context, code: NodeId, what: Features) -> bool {
    cx.find_first(code, what, |node| is_use(cx, node)).is_some()
}

/// [`uses_in`] the parameters and body of a function.
pub(crate) fn uses_in_function(cx: &Context, function: NodeId, what: Features) -> Vec<NodeId> {
    cx.params(function).iter().chain([&cx.body(function)]).flat_map(|&part| uses_in(cx, part, what)).collect()
}

/// Whether there are any [`uses_in_function`].
pub(crate) fn function_uses(cx: &Context, function: NodeId, what: Features) -> bool {
    cx.params(function).iter().chain([&cx.body(function)]).any(|&part| code_uses(cx, part, what))
}

fn is_use(cx: &Context, node: NodeId) -> bool {
    matches!(cx.kind(node), Kind::ThisExpression | Kind::Super | Kind::MetaProperty)
        || cx.kind(node) == Kind::Identifier && cx.name(node) == names::ARGUMENTS
}

fn owner_of(cx: &Context, code: NodeId) -> NodeId {
    let (mut child, mut part_of_pattern) = (code, None);
    for parent in cx.ancestors(code) {
        let is_inside = || child != cx.key_if_any(parent) && cx.kind(child) != Kind::Decorator;
        match cx.kind(parent) {
            Kind::AssignmentPattern if cx.right(parent) == child => part_of_pattern = Some(parent),
            Kind::ObjectProperty if cx.key(parent) == child => part_of_pattern = Some(parent),
            Kind::StaticBlock => return parent,
            Kind::ArrowFunctionExpression => {}
            kind if kind.is_class_field() && is_inside() => return parent,
            kind if kind.is_function() && cx.body(parent) == child => return parent,
            kind if kind.is_function() && is_inside() => return part_of_pattern.unwrap_or(parent),
            _ => {}
        }
        child = parent;
    }
    cx.root()
}

pub(crate) fn is_derived_constructor(cx: &Context, function: NodeId) -> bool {
    cx.op(function) == Op::Constructor && cx.super_class(cx.parent(cx.parent(function))).is_some()
}

impl Environment {
    fn find(&self, capture: Capture) -> Option<Symbol> {
        self.variables.iter().find(|(known, _)| *known == capture).map(|&(_, symbol)| symbol)
    }

    fn variable(&mut self, cx: &mut Context, capture: Capture) -> Symbol {
        self.find(capture).unwrap_or_else(|| {
            let symbol = cx.fresh_symbol(match capture {
                Capture::This => "this",
                Capture::LateThis => "getThis",
                Capture::Arguments => "arguments",
                Capture::NewTarget => "newTarget",
                Capture::SuperCall => "superCall",
                Capture::SuperGet => "superGet",
                Capture::SuperTarget => "superTarget",
            });
            self.variables.push((capture, symbol));
            symbol
        })
    }

    /// The expression that an owner without a body has in place of one.
    fn expression(&self, cx: &Context) -> Option<NodeId> {
        match cx.kind(self.owner) {
            Kind::AssignmentPattern => Some(cx.right(self.owner)),
            Kind::ObjectProperty => Some(cx.key(self.owner)),
            kind => kind.is_class_field().then(|| cx.value(self.owner)),
        }
    }

    fn replace(&mut self, cx: &mut Context, uses: &[NodeId], what: Features) {
        for &node in uses {
            let replacement = match cx.kind(node) {
                Kind::Super => {
                    self.replace_super(cx, node, what);
                    continue;
                }
                Kind::ThisExpression => self.this(cx),
                Kind::MetaProperty => {
                    let variable = self.variable(cx, Capture::NewTarget);
                    cx.reference(variable)
                }
                _ => {
                    self.replace_arguments(cx, node);
                    continue;
                }
            };
            cx.replace(node, replacement);
        }
    }

    fn this(&mut self, cx: &mut Context) -> NodeId {
        let is_in_parameter = matches!(cx.kind(self.owner), Kind::AssignmentPattern | Kind::ObjectProperty);
        let function = match is_in_parameter {
            true => cx.ancestors(self.owner).find(|&node| cx.kind(node).is_function()).unwrap_or_default(),
            false => self.owner,
        };
        let is_late = is_derived_constructor(cx, function)
            && (is_in_parameter || cx.params(function).iter().any(|&param| cx.contains(param, Features::SUPER)));
        let variable = self.variable(cx, if is_late { Capture::LateThis } else { Capture::This });
        let reference = cx.reference(variable);
        if is_late { cx.call(reference, &[]) } else { reference }
    }

    fn replace_arguments(&mut self, cx: &mut Context, identifier: NodeId) {
        let is_first = self.find(Capture::Arguments).is_none();
        let variable = self.variable(cx, Capture::Arguments);
        if is_first {
            self.rename_variables_named_arguments(cx, variable);
            if cx.has(self.owner, Flags::ASYNC) {
                // Its body may yet move into a generator, whose `arguments` would be another object.
                uses_in(cx, cx.body(self.owner), Features::ARGUMENTS)
                    .into_iter()
                    .for_each(|node| relink(cx, node, variable));
            }
        }
        if cx.name(identifier) == names::ARGUMENTS {
            relink(cx, identifier, variable);
        }
    }

    /// Sloppy code may declare or assign to `arguments`. A copy would then go stale, so all uses change together.
    fn rename_variables_named_arguments(&self, cx: &mut Context, copy: Symbol) {
        let owner = self.owner;
        let uses = match cx.kind(owner).is_function() {
            true => uses_in_function(cx, owner, Features::ARGUMENTS),
            false => uses_in(cx, owner, Features::ARGUMENTS),
        };
        let declares = |cx: &Context, node| cx.has(node, Flags::BINDING);
        if !uses.iter().any(|&node| declares(cx, node) || cx.is_assignment_target(node)) {
            return;
        }
        let mut renamed = FxHashMap::default();
        for &node in &uses {
            let (symbol, binding) = (cx.symbol(node), *cx.binding(cx.symbol(node)));
            let is_the_object = binding.kind == BindingKind::Var && binding.scope == cx.body_if_any(owner);
            if declares(cx, node) && !is_the_object {
                renamed.entry(symbol).or_insert_with(|| cx.fresh_symbol("arguments"));
            }
        }
        for node in uses {
            let symbol = renamed.get(&cx.symbol(node)).copied().unwrap_or(copy);
            relink(cx, node, symbol);
        }
    }

    fn replace_super(&mut self, cx: &mut Context, keyword: NodeId, what: Features) {
        let member = cx.parent(keyword);
        if cx.kind(member) == Kind::CallExpression {
            let variable = self.variable(cx, Capture::SuperCall);
            let callee = cx.reference(variable);
            return cx.set_callee(member, callee);
        }
        let (is_target, is_callee, user) = (cx.is_assignment_target(member), cx.is_callee(member), cx.parent(member));
        let accessor = self.variable(cx, if is_target { Capture::SuperTarget } else { Capture::SuperGet });
        let key = match cx.static_key(member) {
            Some(name) => cx.js_string(&name),
            None => cx.property(member),
        };
        let mut value = expr!(cx, "$accessor($key)", accessor, key);
        if is_target {
            value = cx.member(value, "value");
        } else if is_callee {
            let this = if what.contains(Features::THIS) { self.this(cx) } else { cx.this() };
            if cx.kind(user) != Kind::TaggedTemplateExpression {
                let arguments = [&[this], cx.arguments(user)].concat();
                return cx.call_through(user, value, "call", &arguments);
            }
            value = expr!(cx, "$value.bind($this)", value, this);
        }
        cx.replace(member, value);
    }

    fn declare(mut self, cx: &mut Context) {
        let owner = self.owner;
        if let Some(expression) = self.expression(cx) {
            return self.declare_around(cx, expression);
        }
        // `this` cannot be read before `super()`, which gives it as its value.
        let late = self.find(Capture::This).filter(|_| is_derived_constructor(cx, owner));
        let declarator = |(capture, symbol)| {
            let init = match late {
                Some(_) if capture == Capture::This => NodeId::NONE,
                _ => value_of(cx, capture, owner),
            };
            let id = cx.reference(symbol);
            cx.add(VariableDeclarator { id, init })
        };
        let declarators: Vec<_> = self.variables.drain(..).map(declarator).collect();
        let declarations = cx.list(&declarators);
        let declaration = cx.add(VariableDeclaration { declarations }.op(Op::Var));
        let body = cx.body_if_any(owner).get().unwrap_or(owner);
        cx.prepend(body, &[declaration]);

        let Some(this) = late else { return };
        for keyword in uses_in(cx, body, Features::SUPER) {
            let call = cx.parent(keyword);
            if cx.kind(call) == Kind::CallExpression {
                let target = cx.reference(this);
                cx.wrap(call, |tree| tree.assign(target, call));
            }
        }
    }

    /// `function (_this) { return expression; }(this)`
    fn declare_around(&mut self, cx: &mut Context, expression: NodeId) {
        let uses = uses_in(cx, expression, Features::ENVIRONMENT);
        self.replace(cx, &uses, Features::ENVIRONMENT);
        let expression = self.expression(cx).unwrap_or(expression);
        let place = cx.place_of(expression);
        let params: Vec<_> = self.variables.iter().map(|&(_, symbol)| cx.reference(symbol)).collect();
        let values: Vec<_> = self.variables.iter().map(|&(capture, _)| value_of(cx, capture, self.owner)).collect();
        let name = cx.inferred_name(expression);
        let result = name.map_or(expression, |name| cx.keep_name(expression, &name));
        let call = expr!(cx, "function ($params) { return $result; }($values)", params, result, values);
        cx.fill(place, expression, call);
    }
}

fn value_of(cx: &mut Context, capture: Capture, owner: NodeId) -> NodeId {
    match capture {
        Capture::This => cx.this(),
        Capture::LateThis => expr!(cx, "() => this"),
        // A CommonJS module has `arguments`, and other programs do not.
        Capture::Arguments if owner == cx.root() => expr!(cx, "typeof arguments === 'undefined' ? void 0 : arguments"),
        Capture::Arguments => cx.global("arguments"),
        Capture::NewTarget => {
            let (meta, property) = (cx.identifier_name("new"), cx.identifier_name("target"));
            cx.add(MetaProperty { meta, property })
        }
        Capture::SuperCall => expr!(cx, "(...values) => super(...values)"),
        Capture::SuperGet => expr!(cx, "key => super[key]"),
        Capture::SuperTarget => {
            expr!(
                cx,
                "key => Object.defineProperty({}, 'value', { get: () => super[key], set: to => super[key] = to })"
            )
        }
    }
}

/// Makes an identifier stand for another variable.
pub(crate) fn relink(cx: &mut Context, identifier: NodeId, symbol: Symbol) {
    let name = cx.binding(symbol).name;
    cx.set_symbol(identifier, symbol);
    if name != cx.name(identifier) {
        cx.set_name(identifier, name);
    }
}

impl Context<'_> {
    /// Makes `call`, which may be part of an optional chain, into `function.method(arguments)`.
    pub(crate) fn call_through(&mut self, call: NodeId, function: NodeId, method: &str, arguments: &[NodeId]) {
        let callee = if self.kind(call) == Kind::OptionalCallExpression {
            let (property, optional) = (self.identifier_name(method), self.flags(call) & Flags::OPTIONAL);
            self.add(OptionalMemberExpression { object: function, property }.flags(optional))
        } else {
            self.member(function, method)
        };
        self.remove_flags(call, Flags::OPTIONAL);
        self.set_callee(call, callee);
        self.set_arguments(call, arguments);
    }
}
