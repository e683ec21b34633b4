//! Live bindings: a read of an import asks the other module, and a write to an export tells the importers.
//!
//! ```js
//! import { a } from "m"; export let b = a(); b++;
//! // becomes, in CommonJS
//! let b = exports.b = (0, _m.a)(); exports.b = ++b;
//! ```

use rustc_hash::{FxHashMap, FxHashSet};
use shinar_ast::Name;

use super::record::Record;
use crate::prelude::*;

/// Puts an expression in the place of a variable that is read.
pub(super) fn replace_read(cx: &mut Context, identifier: NodeId, mut value: NodeId) {
    if cx.kind(identifier) == Kind::JSXReference {
        value = as_tag(cx, value, identifier);
    } else if cx.kind(value) == Kind::MemberExpression && cx.is_callee(identifier) {
        value = without_receiver(cx, value, identifier);
    }
    cx.replace(identifier, value);
}

/// Does what [`replace_read`] does for `object.property`, if the code around the identifier can then still be copied.
/// Most files read their imports in many statements that are otherwise untouched.
pub(super) fn patch_read(cx: &mut Context, identifier: NodeId, value: NodeId, texts: &mut PatchTexts) -> bool {
    let (parent, is_callee) = (cx.parent(identifier), cx.is_callee(identifier));
    let fits = cx.can_patch(parent)
        && cx.kind(identifier) == Kind::Identifier
        && cx.kind(value) == Kind::MemberExpression
        && !cx.has(value, Flags::COMPUTED)
        // No other variable is sure to keep its name.
        && cx.kind(cx.object(value)) == Kind::Identifier
        && cx.binding(cx.symbol(cx.object(value))).kind == BindingKind::Generated
        && !cx.has(parent, Flags::SHORTHAND)
        && !cx.contains(cx.root(), Features::DECORATOR)
        && (!is_callee || can_start_with_parenthesis(cx, identifier));
    if !fits {
        return false;
    }
    let text = *texts.entry((cx.symbol(identifier), is_callee)).or_insert_with(|| {
        let (open, close) = if is_callee { ("(0, ", ")") } else { ("", "") };
        let text = [open, cx.name_text(cx.object(value)), ".", cx.name_text(cx.property(value)), close].concat();
        cx.names.add_literal(|all| all.push_str(&text))
    });
    let value = if is_callee { without_receiver(cx, value, identifier) } else { value };
    cx.replace_by_patch(identifier, value, text);
    true
}

/// The text of each import, by its variable and by whether it is called.
pub(super) type PatchTexts = FxHashMap<(Symbol, bool), Name>;

/// After a statement that has no semicolon, `(0, _m.a)()` would be read as a call of that statement.
fn can_start_with_parenthesis(cx: &Context, identifier: NodeId) -> bool {
    let start = cx.span(identifier).start;
    let mut starting_here = cx.ancestors(identifier).take_while(|&node| cx.span(node).start == start);
    if !starting_here.any(|node| cx.kind(node).is_statement()) {
        return true;
    }
    let before = cx.source_text()[..start as usize].trim_ascii_end();
    let ends_in_comment = || {
        let last = cx.comments.partition_point(|comment| (comment.span.start as usize) < before.len()).checked_sub(1);
        last.is_some_and(|last| cx.comments[last].span.end as usize >= before.len())
    };
    before.ends_with([';', '{']) && !ends_in_comment()
}

/// `(0, member)`, so that the module is not the `this` of the call.
fn without_receiver(cx: &mut Context, member: NodeId, identifier: NodeId) -> NodeId {
    cx.tree.set_span(member, cx.span(identifier));
    let zero = cx.number(0.0);
    cx.sequence(&[zero, member])
}

fn as_tag(cx: &mut Context, value: NodeId, origin: NodeId) -> NodeId {
    let (name, symbol) = (cx.name(value), cx.symbol(value));
    match cx.static_key(value) {
        _ if cx.kind(value) == Kind::Identifier => cx.add(JSXReference { name, symbol }),
        Some(key) => {
            let (object, name) = (as_tag(cx, cx.object(value), origin), cx.names.intern(&key.to_string_lossy()));
            let property = cx.add(JSXIdentifier { name });
            cx.add(JSXMemberExpression { object, property })
        }
        None => {
            cx.report(origin, "A lazy import cannot be a tag of JSX that is not compiled.");
            origin
        }
    }
}

/// Makes a write to an import throw, as it does in an ES module.
pub(super) fn forbid_write(cx: &mut Context, identifier: NodeId, current: NodeId) {
    let message = format!("\"{}\" is read-only.", cx.name_text(identifier));
    let target = expr!(
        cx,
        "({ get value() { return $current; }, set value(value) { throw new TypeError($message); } }).value",
        current,
        message
    );
    cx.replace(identifier, target);
}

/// How a format tells importers of a new value: an expression that has the value of `value`.
pub(super) type Publish<'a> = &'a dyn Fn(&mut Context, Name, NodeId) -> NodeId;

pub(super) struct Exported<'a> {
    names: FxHashMap<Symbol, Vec<Name>>,
    publish: Publish<'a>,
    /// The patterns that have been dealt with, as each may have many variables.
    done: FxHashSet<NodeId>,
    /// What is to come after statements of the top level. They are put in together, as that list may be long.
    following: FxHashMap<NodeId, Vec<NodeId>>,
    /// One serves the whole module, as nothing runs between a write of it and the read.
    temporary: Option<Symbol>,
}

impl<'a> Exported<'a> {
    pub fn new(record: &Record, publish: Publish<'a>) -> Self {
        let mut names = FxHashMap::<_, Vec<_>>::default();
        record.exports.iter().for_each(|&(symbol, name)| names.entry(symbol).or_default().push(name));
        Self { names, publish, done: FxHashSet::default(), following: FxHashMap::default(), temporary: None }
    }

    /// Has every write to an exported variable publish it. Gives the statements that must open the module:
    /// functions are exported before any code runs.
    pub fn publish_writes(mut self, cx: &mut Context, identifiers: &[NodeId]) -> Vec<NodeId> {
        let mut opening = Vec::new();
        for &identifier in identifiers {
            let (symbol, parent) = (cx.symbol(identifier), cx.parent(identifier));
            if !self.names.contains_key(&symbol) {
                continue;
            }
            match cx.kind(parent) {
                Kind::FunctionDeclaration | Kind::ClassDeclaration if cx.id(parent) == identifier => {
                    let statements = self.statements(cx, &[identifier]);
                    match cx.kind(parent) {
                        _ if cx.parent(parent) != cx.root() => {}
                        Kind::FunctionDeclaration => opening.extend(statements),
                        _ => self.after(cx, parent, &statements),
                    }
                }
                Kind::VariableDeclarator if cx.id(parent) == identifier && cx.init(parent).is_some() => {
                    self.around(cx, cx.init(parent), symbol)
                }
                Kind::AssignmentExpression if cx.left(parent) == identifier => self.around(cx, parent, symbol),
                Kind::UpdateExpression => self.update(cx, parent, symbol),
                Kind::VariableDeclarator if cx.id(parent) == identifier => self.in_pattern(cx, identifier),
                _ if cx.is_assignment_target(identifier) => self.in_pattern(cx, identifier),
                _ => {}
            }
        }
        if !self.following.is_empty() {
            let root = cx.root();
            let mut statements = Vec::with_capacity(cx.statements(root).len() + self.following.len());
            for statement in cx.statements(root) {
                statements.push(*statement);
                statements.extend(self.following.get(statement).into_iter().flatten());
            }
            cx.set_statements(root, &statements);
        }
        opening.extend(self.temporary.map(|temporary| stmt!(cx, "var $temporary;", temporary)));
        opening
    }

    fn published(&self, cx: &mut Context, symbol: Symbol, value: NodeId) -> NodeId {
        self.names[&symbol].iter().fold(value, |value, &name| (self.publish)(cx, name, value))
    }

    fn around(&mut self, cx: &mut Context, value: NodeId, symbol: Symbol) {
        let place = cx.place_of(value);
        if cx.kind(cx.parent(value)) == Kind::VariableDeclarator && is_named_by_its_variable(cx, value) {
            let declaration = cx.parent(cx.parent(value));
            if cx.parent(declaration) == cx.root() {
                let id = cx.id(cx.parent(value));
                let statements = self.statements(cx, &[id]);
                return self.after(cx, declaration, &statements);
            }
        }
        let published = self.published(cx, symbol, value);
        cx.fill(place, value, published);
    }

    /// An expression for each exported variable among `identifiers`, that publishes its present value.
    fn expressions(&self, cx: &mut Context, identifiers: &[NodeId]) -> Vec<NodeId> {
        let symbols: Vec<_> =
            identifiers.iter().map(|&id| cx.symbol(id)).filter(|symbol| self.names.contains_key(symbol)).collect();
        let publish = |symbol| {
            let value = cx.reference(symbol);
            self.published(cx, symbol, value)
        };
        symbols.into_iter().map(publish).collect()
    }

    fn statements(&self, cx: &mut Context, identifiers: &[NodeId]) -> Vec<NodeId> {
        self.expressions(cx, identifiers).into_iter().map(|expression| cx.statement(expression)).collect()
    }

    fn after(&mut self, cx: &mut Context, statement: NodeId, statements: &[NodeId]) {
        if cx.parent(statement) == cx.root() {
            self.following.entry(statement).or_default().extend(statements);
        } else {
            cx.insert_after(statement, statements);
        }
    }

    fn update(&mut self, cx: &mut Context, update: NodeId, symbol: Symbol) {
        if cx.has(update, Flags::PREFIX) || cx.is_value_unused(update) {
            cx.add_flags(update, Flags::PREFIX);
            return self.around(cx, update, symbol);
        }
        let (place, published) = (cx.place_of(update), self.expressions(cx, &[cx.argument(update)]));
        let value = *self.temporary.get_or_insert_with(|| cx.fresh_symbol("value"));
        let sequence = expr!(cx, "$value = $update, $published, $value", value, update, published);
        cx.fill(place, update, sequence);
    }

    /// Publishes a target of a pattern as soon as it is written, as the rest of the pattern may read it or throw.
    fn through_setter(&self, cx: &mut Context, target: NodeId) {
        let (symbol, parent, place) = (cx.symbol(target), cx.parent(target), cx.place_of(target));
        if cx.kind(parent) == Kind::AssignmentPattern {
            let named = cx.default_value(parent);
            cx.set_right(parent, named);
        }
        let value = cx.fresh_symbol("value");
        let write = expr!(cx, "$target = $value", target, value);
        let setter = expr!(cx, "({ set _($value) { $write; } })._", value, write = self.published(cx, symbol, write));
        cx.fill(place, target, setter);
    }

    /// A variable that a pattern or the head of a loop writes.
    fn in_pattern(&mut self, cx: &mut Context, identifier: NodeId) {
        use Kind::*;
        let is_writer = |&node: &NodeId| {
            matches!(cx.kind(node), AssignmentExpression | VariableDeclaration | ForInStatement | ForOfStatement)
        };
        let Some(mut writer) = cx.ancestors(identifier).find(is_writer) else { return };
        if cx.kind(cx.left_if_any(writer)).is_destructuring() {
            return self.through_setter(cx, identifier);
        }
        if cx.kind(writer) == VariableDeclaration && cx.left_if_any(cx.parent(writer)) == writer {
            writer = cx.parent(writer);
        }
        let is_only_declared =
            cx.kind(writer) == VariableDeclaration && cx.kind(cx.parent(identifier)) == VariableDeclarator;
        if is_only_declared || !self.done.insert(writer) {
            return;
        }
        let identifiers = cx.bound_identifiers(cx.left_if_any(writer).get().unwrap_or(writer));
        match cx.kind(writer) {
            VariableDeclaration if cx.init_if_any(cx.parent(writer)) == writer => {
                let (unused, published) = (cx.fresh_symbol("unused"), self.expressions(cx, &identifiers));
                let (id, init) = (cx.reference(unused), cx.sequence(&published));
                let declarations =
                    [cx.declarations(writer).to_vec(), vec![cx.add(shinar_ast::node::VariableDeclarator { id, init })]]
                        .concat();
                cx.set_declarations(writer, &declarations);
            }
            VariableDeclaration => {
                let statements = self.statements(cx, &identifiers);
                self.after(cx, writer, &statements);
            }
            _ => {
                let (statements, body) = (self.statements(cx, &identifiers), cx.body(writer));
                cx.wrap(body, |tree| tree.block(&[&statements[..], &[body]].concat()));
            }
        }
    }
}

/// Such a function or class would lose its name inside an assignment to a property.
fn is_named_by_its_variable(cx: &Context, value: NodeId) -> bool {
    (cx.kind(value).is_function() || cx.kind(value).is_class()) && cx.id_if_any(value).is_none()
}
