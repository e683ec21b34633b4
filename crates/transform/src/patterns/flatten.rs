//! Assignment to a pattern, as a series of plain assignments in the order that the standard gives.
//!
//! Where the targets only lack object rest, the parts of a pattern that have none stay as they are.

use super::iterables::{all_values, first_values, is_dense_array, is_known_array};
use super::{ends_in_rest, is_lowered_pattern};
use crate::prelude::*;

pub(super) struct Flattener {
    declares: bool,
    /// Whether an array pattern may take its values one at a time.
    may_step: bool,
    /// Declarators, or else expressions.
    pub steps: Vec<NodeId>,
    /// The iterators that stay open while targets are evaluated, outermost first. The caller has to close them if
    /// a step throws.
    pub iterators: Vec<Symbol>,
}

impl Flattener {
    pub fn declaring() -> Self {
        Self { declares: true, may_step: false, steps: Vec::new(), iterators: Vec::new() }
    }

    pub fn assigning(may_step: bool) -> Self {
        Self { declares: false, may_step, steps: Vec::new(), iterators: Vec::new() }
    }

    /// Adds the steps that evaluate `value` once and give it to `target`.
    pub fn assign(&mut self, cx: &mut Context, target: NodeId, value: NodeId) {
        match cx.kind(target) {
            Kind::AssignmentPattern => self.assign_with_default(cx, target, value),
            _ if !is_lowered_pattern(cx, target) => self.push(cx, target, value),
            Kind::ObjectPattern => self.assign_properties(cx, target, value),
            _ if !cx.is_enabled(Transform::Destructuring) => self.assign_elements_natively(cx, target, value),
            _ if self.may_step && sees_each_step(cx, target, value) => self.assign_stepwise(cx, target, value),
            _ => self.assign_elements(cx, target, value),
        }
    }

    /// Evaluates `value` now, and gives an expression to duplicate for each use of it.
    pub fn stabilize(&mut self, cx: &mut Context, value: NodeId) -> NodeId {
        if is_stable(cx, value) {
            return value;
        }
        let temporary = self.temporary(cx, value);
        let target = cx.reference(temporary);
        self.push(cx, target, value);
        cx.reference(temporary)
    }

    fn temporary(&self, cx: &mut Context, value: NodeId) -> Symbol {
        // A name with an underscore is most likely that of a helper.
        let hint =
            Some(cx.name_hint(value)).filter(|&hint| !cx.names.text(hint).starts_with('_')).unwrap_or(names::REF);
        if self.declares { cx.fresh_symbol(hint) } else { cx.temporary(hint) }
    }

    fn push(&mut self, cx: &mut Context, target: NodeId, value: NodeId) {
        let step = if self.declares {
            cx.add(VariableDeclarator { id: target, init: value })
        } else {
            cx.assign(target, value)
        };
        self.steps.push(step);
    }

    fn evaluate(&mut self, cx: &mut Context, effect: NodeId) {
        if self.declares { _ = self.stabilize(cx, effect) } else { self.steps.push(effect) }
    }

    fn assign_with_default(&mut self, cx: &mut Context, pattern: NodeId, value: NodeId) {
        let (target, fallback) = (cx.left(pattern), cx.default_value(pattern));
        let (first, again) = if self.declares || is_stable(cx, value) {
            let stable = self.stabilize(cx, value);
            (cx.duplicate(stable), stable)
        } else {
            // In `({ a: b().c = 1 } = d)`, `b()` runs before `d.a` is read.
            let reused = cx.reuse(value);
            (reused.first, reused.again(cx))
        };
        let chosen = expr!(cx, "$first === void 0 ? $fallback : $again", first, fallback, again);
        self.assign(cx, target, chosen);
    }

    fn assign_properties(&mut self, cx: &mut Context, pattern: NodeId, value: NodeId) {
        let properties = cx.properties(pattern).to_vec();
        let has_rest = ends_in_rest(cx, &properties);
        let source = match *properties {
            [] => {
                let check = expr!(cx, "_objectDestructuringEmpty($value)", value);
                return self.evaluate(cx, check);
            }
            [only] if !has_rest && !evaluates_reference(cx, cx.value(only)) => {
                let read = read_property(cx, value, only);
                return self.assign(cx, cx.value(only), read);
            }
            _ => self.stabilize(cx, value),
        };

        let mut taken = Vec::new();
        for property in properties {
            let object = cx.duplicate(source);
            if cx.kind(property) == Kind::RestElement {
                let others = other_properties(cx, object, &taken);
                return self.assign(cx, cx.argument(property), others);
            }
            let target = cx.value(property);
            if has_rest || cx.has(property, Flags::COMPUTED) && evaluates_reference(cx, target) {
                taken.push(self.stabilize_key(cx, property));
            }
            let read = read_property(cx, object, property);
            self.assign(cx, target, read);
        }
    }

    /// Evaluates the key of a property now, and gives an expression for its string or symbol.
    fn stabilize_key(&mut self, cx: &mut Context, property: NodeId) -> NodeId {
        if let Some(name) = cx.static_key(property) {
            return cx.js_string(&name);
        }
        let converted = expr!(cx, "_toPropertyKey($key)", key = cx.key(property));
        let key = self.stabilize(cx, converted);
        cx.set_key(property, key);
        cx.duplicate(key)
    }

    fn assign_elements(&mut self, cx: &mut Context, pattern: NodeId, value: NodeId) {
        let elements = cx.elements(pattern).to_vec();
        let has_rest = ends_in_rest(cx, &elements);
        // `slice` would keep the holes of an array.
        let is_array = cx.assumes(Transform::Destructuring, Assumptions::ITERABLE_IS_ARRAY)
            || if has_rest { is_dense_array(cx, value) } else { is_known_array(cx, value) };
        let array = match (is_array, has_rest) {
            (true, _) => value,
            (false, true) => all_values(cx, Transform::Destructuring, value),
            (false, false) => first_values(cx, Transform::Destructuring, value, Some(elements.len())),
        };
        let targets: Vec<_> = elements.into_iter().enumerate().filter(|(_, element)| element.is_some()).collect();
        let is_read_once = match *targets {
            [] => return self.evaluate(cx, array),
            [(_, only)] => !evaluates_reference(cx, only),
            _ => false,
        };
        let source = if is_read_once { array } else { self.stabilize(cx, array) };
        for (index, element) in targets {
            let array = if is_read_once { source } else { cx.duplicate(source) };
            if cx.kind(element) == Kind::RestElement {
                let others = expr!(cx, "$array.slice($index)", array, index);
                self.assign(cx, cx.argument(element), others);
            } else {
                let position = cx.number(index as f64);
                let read = cx.index(array, position);
                self.assign(cx, element, read);
            }
        }
    }

    /// `[a[f()]] = b` becomes `_steps = _stepThrough(b), a[f()] = _steps.take(), _steps.close()`.
    fn assign_stepwise(&mut self, cx: &mut Context, pattern: NodeId, value: NodeId) {
        let steps = cx.temporary("steps");
        self.iterators.push(steps);
        self.steps.push(expr!(cx, "$steps = _stepThrough($value)", steps, value));
        for element in cx.elements(pattern).to_vec() {
            let (target, value) = match cx.kind(element) {
                Kind::RestElement => (cx.argument(element), expr!(cx, "$steps.rest()", steps)),
                _ => (element, expr!(cx, "$steps.take()", steps)),
            };
            if target.is_some() { self.assign(cx, target, value) } else { self.steps.push(value) }
        }
        self.steps.push(expr!(cx, "$steps.close()", steps));
    }

    /// `[a, { ...b }, c] = d` becomes `[a, _b, _c] = d, { ...b } = _b, c = _c`.
    fn assign_elements_natively(&mut self, cx: &mut Context, pattern: NodeId, value: NodeId) {
        let mut elements = cx.elements(pattern).to_vec();
        let first = elements.iter().position(|&element| is_lowered_pattern(cx, element)).unwrap_or_default();
        let mut deferred = Vec::new();
        for element in elements[first..].iter_mut().filter(|element| element.is_some()) {
            let temporary = self.temporary(cx, *element);
            let id = cx.reference(temporary);
            let is_rest = cx.kind(*element) == Kind::RestElement;
            deferred.push((if is_rest { cx.argument(*element) } else { *element }, temporary));
            *element = if is_rest { cx.add(RestElement { argument: id }) } else { id };
        }
        cx.set_elements(pattern, &elements);
        self.push(cx, pattern, value);
        for (target, temporary) in deferred {
            let value = cx.reference(temporary);
            self.assign(cx, target, value);
        }
    }
}

/// Whether taking all values of an iterator first could give an array pattern another result. It could if the pattern
/// runs code, looks into a value, or touches something that the iterator may use.
pub(super) fn sees_each_step(cx: &Context, pattern: NodeId, value: NodeId) -> bool {
    fn is_observable(cx: &Context, element: NodeId) -> bool {
        match cx.kind(element) {
            Kind::Missing => false,
            Kind::RestElement => is_observable(cx, cx.argument(element)),
            Kind::AssignmentPattern => is_observable(cx, cx.left(element)) || !is_fixed(cx, cx.right(element)),
            Kind::Identifier => !cx.has(element, Flags::BINDING) && is_shared(cx, element),
            _ => true,
        }
    }
    fn is_shared(cx: &Context, variable: NodeId) -> bool {
        cx.symbol(variable).is_local() && cx.binding(cx.symbol(variable)).is_captured
    }
    fn is_fixed(cx: &Context, default: NodeId) -> bool {
        match cx.kind(default) {
            Kind::Identifier => !is_shared(cx, default) || !cx.binding(cx.symbol(default)).is_reassigned,
            Kind::UnaryExpression => cx.kind(cx.argument(default)).is_primitive(),
            _ => cx.is_inert(default),
        }
    }
    let assumptions = Assumptions::ITERABLE_IS_ARRAY | Assumptions::ARRAY_LIKE_IS_ITERABLE;
    cx.elements(pattern).iter().any(|&element| is_observable(cx, element))
        && !cx.assumes(Transform::Destructuring, assumptions)
        && !is_known_array(cx, value)
}

/// Whether an expression gives the same value throughout the assignment to a pattern.
fn is_stable(cx: &Context, value: NodeId) -> bool {
    let (symbol, binding) = (cx.symbol_if_any(value), cx.binding(cx.symbol_if_any(value)));
    cx.is_constant(value) || symbol.is_local() && !binding.is_reassigned && binding.kind != BindingKind::Import
}

/// Whether an assignment to `target` runs code of its own before it evaluates the value.
fn evaluates_reference(cx: &Context, target: NodeId) -> bool {
    match cx.kind(target) {
        Kind::AssignmentPattern => evaluates_reference(cx, cx.left(target)),
        Kind::RestElement => evaluates_reference(cx, cx.argument(target)),
        kind => kind != Kind::Identifier && !kind.is_destructuring(),
    }
}

fn read_property(cx: &mut Context, object: NodeId, property: NodeId) -> NodeId {
    let key = cx.key(property);
    match cx.kind(key) {
        Kind::IdentifierName => cx.add(MemberExpression { object, property: key }),
        _ => cx.index(object, key),
    }
}

fn other_properties(cx: &mut Context, object: NodeId, taken: &[NodeId]) -> NodeId {
    // Where both transforms are on, Babel's for destructuring gets to a pattern first.
    let transform =
        if cx.is_enabled(Transform::Destructuring) { Transform::Destructuring } else { Transform::ObjectRestSpread };
    match (taken, cx.assumes(transform, Assumptions::OBJECT_REST_NO_SYMBOLS)) {
        ([], false) => expr!(cx, "_objectSpread2({}, (_objectDestructuringEmpty($object), $object))", object),
        ([], true) => {
            expr!(cx, "_objectWithoutPropertiesLoose((_objectDestructuringEmpty($object), $object), [])", object)
        }
        (_, false) => expr!(cx, "_objectWithoutProperties($object, [$taken])", object, taken),
        (_, true) => expr!(cx, "_objectWithoutPropertiesLoose($object, [$taken])", object, taken),
    }
}
