//! The decorators of November 2023. `helpers/applyDecorators.js` describes the data.
//!
//! ```js
//! @a class A { @b c = 1; }
//! // becomes
//! let A = (_decorators = [a], class A {
//!   static {
//!     _applied = _applyDecorators(this, [[[b], 0, "c"]]);
//!     _A = _applied.decorateClass(_decorators, "A");
//!     _applied.finish(_A);
//!   }
//!   c = _applied[0].init(this, 1);
//!   constructor() { _applied[0].finish(this); }
//! }, _A);
//! ```

use super::{BetweenFields, accessor, take_decorators};
use crate::classes::access::Accesses;
use crate::classes::member::*;
use crate::classes::name;
use crate::classes::steps::{self, Step};
use crate::classes::super_property::Home;
use crate::prelude::*;

/// Gives the variable of the decorated class, if decorators may put another in its place. The static elements are then
/// still to be moved to that one.
pub(super) fn lower(cx: &mut Context, class: NodeId, accesses: &mut Accesses) -> Option<Symbol> {
    let decorators = take_decorators(cx, class);
    if decorators.is_empty() {
        Lowering::new(cx, class, None, accesses).run(cx, None);
        // The class may end up in a wrapper function for its variables, where it would not get its name from its place.
        let named = name::with_name_of(cx, class, class);
        cx.replace(class, named);
        return None;
    }
    let hint = cx.id(class).get().map_or("class", |id| cx.name_text(id)).to_owned();
    let (list, replacement) = (cx.fresh_symbol("decorators"), cx.fresh_symbol(&hint));
    steps::declare_variables(cx, &[replacement]);
    steps::replace_class(cx, class, |cx| {
        let (id, own) = (cx.id(class), cx.symbol(cx.id(class)));
        if id.is_some() {
            name::relink(cx, cx.super_class(class), own, replacement);
            name::relink(cx, cx.body(class), own, replacement);
            name::give_inner_variable(cx, class);
        }
        let decorators = Step::Define(list, bind_all(cx, decorators));
        Lowering::new(cx, class, Some(replacement), accesses).run(cx, Some(list));
        let (class, result) = (name::with_name_of(cx, class, class), cx.reference(replacement));
        steps::as_sequence(cx, vec![decorators, Step::Run(class), Step::Run(result)])
    });
    Some(replacement)
}

/// An array of decorators, in which `a.b` is called on `a`.
fn bind_all(cx: &mut Context, mut decorators: Vec<NodeId>) -> NodeId {
    for decorator in &mut decorators {
        if cx.kind(*decorator) == Kind::MemberExpression {
            let object = cx.tree.object(*decorator);
            let object = cx.reuse(object);
            let receiver = if cx.kind(object.first) == Kind::Super { cx.this() } else { object.again(cx) };
            let (property, flags) = (cx.property(*decorator), cx.flags(*decorator) & Flags::COMPUTED);
            let method = cx.add(MemberExpression { object: object.first, property }.flags(flags));
            *decorator = expr!(cx, "$method.bind($receiver)", method, receiver);
        }
    }
    cx.array(&decorators)
}

struct Lowering<'a> {
    class: NodeId,
    replacement: Option<Symbol>,
    accesses: &'a mut Accesses,
    /// What the helper returns.
    applied: Symbol,
    /// A variable for the class as it is written, if it has no name and needs one.
    alias: Option<Symbol>,
    variables: Vec<Symbol>,
    /// The decorators and keys, in order, if they cannot be evaluated in a static block.
    evaluations: Option<Vec<NodeId>>,
    descriptions: Vec<NodeId>,
    members: Vec<NodeId>,
    between_fields: BetweenFields,
}

impl<'a> Lowering<'a> {
    fn new(cx: &mut Context, class: NodeId, replacement: Option<Symbol>, accesses: &'a mut Accesses) -> Self {
        let uses_outside = Features::ENVIRONMENT | Features::YIELD | Features::AWAIT;
        let is_bound_to_place = |&member: &NodeId| has_dynamic_key(cx, member) || cx.contains(member, uses_outside);
        Self {
            class,
            replacement,
            accesses,
            evaluations: cx.members(cx.body(class)).iter().any(is_bound_to_place).then(Vec::new),
            applied: cx.fresh_symbol("applied"),
            alias: None,
            variables: Vec::new(),
            descriptions: Vec::new(),
            members: Vec::new(),
            between_fields: BetweenFields::default(),
        }
    }

    fn run(mut self, cx: &mut Context, class_decorators: Option<Symbol>) {
        let (applied, mut members) = (self.applied, members_of(cx, self.class));
        let mut setup = Vec::new();
        let mut class_name = match cx.id(self.class).get() {
            Some(id) => expr!(cx, "$name", name = cx.name_text(id).to_owned()),
            None => cx.inferred_name(self.class).map_or(NodeId::NONE, |name| cx.js_string(&name)),
        };
        if members.first().is_some_and(|&first| name::is_naming_block(cx, first)) {
            setup.extend(cx.statements(members.remove(0)));
            class_name = expr!(cx, "this.name");
        }
        let has_methods = |cx: &Context, of_class| {
            let is_decorated = |member| cx.kind(member).is_method() && !cx.decorators(member).is_empty();
            members.iter().any(|&member| is_decorated(member) && is_static(cx, member) == of_class)
        };
        let has_static_methods = has_methods(cx, true);
        if has_methods(cx, false) {
            self.between_fields.0.push(expr!(cx, "$applied.methods(this)", applied));
        }
        refuse_writes_to_methods(cx, self.class);
        members.into_iter().for_each(|member| self.add(cx, member));

        if let Some(mut evaluations) = self.evaluations.take().filter(|evaluations| !evaluations.is_empty()) {
            // Only a computed key sees both the private names of the class and the `this` and `yield` around it.
            let name = cx.names.fresh("decorating");
            let name = cx.names.text(name).to_owned();
            evaluations.push(cx.string(&name));
            let (key, body) = (cx.sequence(&evaluations), cx.block(&[]));
            let method = ClassMethod { key, params: List::EMPTY, body }.op(Op::Method);
            self.members.insert(0, cx.add(method.flags(Flags::STATIC | Flags::COMPUTED)));
            setup.push(stmt!(cx, "delete this[$name];", name));
        }
        setup.extend(self.alias.map(|alias| stmt!(cx, "$alias = this;", alias)));
        if class_decorators.is_some() || !self.descriptions.is_empty() {
            let members = &self.descriptions;
            setup.push(stmt!(cx, "$applied = _applyDecorators(this, [$members]);", applied, members));
            setup.push(match self.replacement.zip(class_decorators) {
                Some((class, list)) => {
                    stmt!(cx, "$class = $applied.decorateClass($list, $class_name);", class, applied, list, class_name)
                }
                None => stmt!(cx, "$applied.decorateClass([]);", applied),
            });
            self.variables.push(applied);
        }
        if has_static_methods {
            setup.push(stmt!(cx, "$applied.staticMethods(this);", applied));
        }
        if !setup.is_empty() {
            self.members.insert(0, static_block(cx, &setup));
        }
        if self.replacement.is_some() {
            let statement = stmt!(cx, "$applied.finish(this);", applied);
            self.members.push(static_block(cx, &[statement]));
        }
        set_members_of(cx, self.class, &self.members);
        self.between_fields.run_after_fields(cx, self.class);
        steps::declare_variables(cx, &self.variables);
    }

    /// Evaluates `value` in its turn among the decorators and keys.
    fn evaluate(&mut self, cx: &mut Context, hint: &str, value: NodeId) -> NodeId {
        let Some(evaluations) = &mut self.evaluations else { return value };
        let variable = cx.fresh_symbol(hint);
        self.variables.push(variable);
        evaluations.push(expr!(cx, "$variable = $value", variable, value));
        cx.reference(variable)
    }

    /// The class that a member ends up in.
    fn owner(&mut self, cx: &mut Context, member: NodeId) -> Symbol {
        let own = Some(cx.symbol(cx.id(self.class))).filter(|own| own.is_local());
        self.replacement.filter(|_| is_static(cx, member)).or(own).unwrap_or_else(|| {
            *self.alias.get_or_insert_with(|| {
                self.variables.push(cx.fresh_symbol("class"));
                self.variables[self.variables.len() - 1]
            })
        })
    }

    fn add(&mut self, cx: &mut Context, member: NodeId) {
        let decorators = take_decorators(cx, member);
        let decorators = (!decorators.is_empty()).then(|| {
            let list = bind_all(cx, decorators);
            self.evaluate(cx, "decorators", list)
        });
        if has_dynamic_key(cx, member) {
            let key = expr!(cx, "_toPropertyKey($key)", key = cx.key(member));
            let key = self.evaluate(cx, "key", key);
            cx.set_key(member, key);
        }
        let entry =
            decorators.map(|_| expr!(cx, "$applied[$index]", applied = self.applied, index = self.descriptions.len()));
        let is_private = private_name(cx, member).is_some();
        let (kind, access) = match (cx.kind(member), entry) {
            (Kind::ClassAccessorProperty, _) => (1, self.add_accessor(cx, member, entry)),
            (kind, _) if kind.is_class_field() => (0, self.add_field(cx, member, entry)),
            (_, Some(entry)) if is_private => (method_kind(cx, member), self.add_private_method(cx, member, entry)),
            _ => {
                self.members.push(member);
                (method_kind(cx, member), Vec::new())
            }
        };

        let Some(decorators) = decorators else { return };
        let (flags, key) = (kind + 8 * usize::from(is_static(cx, member)), key_value(cx, member));
        let mut description = vec![decorators, cx.number(flags as f64), cx.duplicate(key)];
        if is_private {
            let name = cx.key(member);
            description.push(expr!(cx, "function (object) { return $name in object; }", name = cx.duplicate(name)));
            description.extend(access);
        }
        self.descriptions.push(cx.array(&description));
    }

    /// Gives the functions that read and write the field, if it is private and decorated.
    fn add_field(&mut self, cx: &mut Context, field: NodeId, entry: Option<NodeId>) -> Vec<NodeId> {
        if let Some(entry) = entry {
            let value =
                expr!(cx, "$entry.init(this, $value)", entry = cx.duplicate(entry), value = field_value(cx, field));
            cx.set_value(field, value);
        }
        if !is_static(cx, field) {
            self.between_fields.run_before(cx, field);
        }
        self.members.push(field);
        let Some(entry) = entry else { return Vec::new() };
        let finish = expr!(cx, "$entry.finish(this)", entry = cx.duplicate(entry));
        if is_static(cx, field) {
            let statement = cx.statement(finish);
            self.members.push(static_block(cx, &[statement]));
        } else {
            self.between_fields.0.push(finish);
        }
        if private_name(cx, field).is_none() {
            return Vec::new();
        }
        let name = cx.key(field);
        vec![
            expr!(cx, "function (object) { return object.$name; }", name = cx.duplicate(name)),
            expr!(cx, "function (object, value) { object.$name = value; }", name = cx.duplicate(name)),
        ]
    }

    fn add_accessor(&mut self, cx: &mut Context, member: NodeId, entry: Option<NodeId>) -> Vec<NodeId> {
        let storage = accessor::storage(cx, member);
        let access = self.add_field(cx, storage, entry);
        let pair = match entry.filter(|_| private_name(cx, member).is_some()) {
            Some(entry) => [forward_getter(cx, member, entry), forward_setter(cx, member, entry)],
            None => {
                // A subclass inherits a static accessor, but not the private field.
                let holder =
                    if is_static(cx, member) { expr!(cx, "$class", class = self.owner(cx, member)) } else { cx.this() };
                accessor::pair(cx, member, storage, holder)
            }
        };
        self.members.extend(pair);
        access
    }

    /// The helper gets the function, and the class an accessor that leads to what the decorators make of it.
    fn add_private_method(&mut self, cx: &mut Context, method: NodeId, entry: NodeId) -> Vec<NodeId> {
        if cx.contains(method, Features::META) {
            let home = Home::of_class(self.owner(cx, method), !is_static(cx, method));
            self.accesses.add_supers(cx, &own_code(cx, method), home);
        }
        self.members.push(match cx.op(method) {
            Op::Get => forward_getter(cx, method, entry),
            Op::Set => forward_setter(cx, method, entry),
            _ => {
                let value = cx.member(entry, "value");
                accessor::getter(cx, method, value)
            }
        });
        vec![function_of(cx, method, NodeId::NONE)]
    }
}

fn method_kind(cx: &Context, method: NodeId) -> usize {
    match cx.op(method) {
        Op::Get => 3,
        Op::Set => 4,
        _ => 2,
    }
}

fn forward_getter(cx: &mut Context, member: NodeId, entry: NodeId) -> NodeId {
    let value = expr!(cx, "$entry.get.call(this)", entry = cx.duplicate(entry));
    accessor::getter(cx, member, value)
}

fn forward_setter(cx: &mut Context, member: NodeId, entry: NodeId) -> NodeId {
    accessor::setter(cx, member, |cx, value| {
        expr!(cx, "$entry.set.call(this, $value)", entry = cx.duplicate(entry), value)
    })
}

fn refuse_writes_to_methods(cx: &mut Context, class: NodeId) {
    let body = cx.body(class);
    let is_decorated_method = |member| cx.op(member) == Op::Method && !cx.decorators(member).is_empty();
    if !cx.members(body).iter().any(|&member| private_name(cx, member).is_some() && is_decorated_method(member)) {
        return;
    }
    let is_write = |node| {
        cx.kind(node) == Kind::PrivateName
            && cx.is_assignment_target(cx.parent(node))
            && declaration_of(cx, node).is_some_and(is_decorated_method)
    };
    if let Some(name) = cx.find_first(body, Features::PRIVATE_NAME, is_write) {
        cx.report(name, "A private method cannot be assigned to.");
    }
}
