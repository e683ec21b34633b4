//! Puts the counters in the tree.

use rustc_hash::FxHashMap;
use shinar_ast::{Name, Tree};

use super::survey::{Counter, Spot, Survey};
use crate::prelude::*;

pub(super) fn insert(tree: &mut Tree, survey: &Survey, function: Name) {
    for &(owner, field) in &survey.blocks {
        make_block(tree, owner, field);
    }
    let tables = ["s", "f", "b"].map(|table| tree.names.intern(table));
    // By list: its counters, each with the statement that it goes before, or with none for the start. Each list is
    // then made anew only once.
    let mut lists: FxHashMap<NodeId, Vec<(NodeId, NodeId)>> = FxHashMap::default();
    for &(counter, spot) in &survey.counters {
        let increment = increment(tree, function, tables, counter);
        let (owner, anchor) = match spot {
            Spot::BeforeStatement(statement) => (tree.parent(statement), statement),
            Spot::InBlock(owner, field) => (tree.child(owner, field), NodeId::NONE),
            Spot::InCase(case) => (case, NodeId::NONE),
            Spot::BeforeExpression(expression) => {
                put_before_expression(tree, increment, expression);
                continue;
            }
        };
        lists.entry(owner).or_default().push((anchor, tree.statement(increment)));
    }
    let mut merged = Vec::new();
    for (owner, counters) in lists {
        let mut counters = counters.into_iter().peekable();
        merged.clear();
        for &statement in [NodeId::NONE].iter().chain(tree.statements(owner)) {
            merged.extend(std::iter::from_fn(|| Some(counters.next_if(|&(anchor, _)| anchor == statement)?.1)));
            merged.extend(statement.get());
        }
        tree.set_statements(owner, &merged);
    }
}

fn make_block(tree: &mut Tree, owner: NodeId, field: Field) {
    if field == Field::Body {
        let (span, block) = (tree.span(tree.body(owner)), tree.ensure_block_body(owner));
        // The `return` that an arrow's body has become stands for that body.
        tree.set_span(tree.statements(block)[0], span);
    } else {
        let block = tree.block(tree.child(owner, field).get().as_slice());
        tree.set_child(owner, field, block);
    }
}

/// `cov().s[0]++`
fn increment(
    tree: &mut Tree,
    function: Name,
    [statements, functions, branches]: [Name; 3],
    counter: Counter,
) -> NodeId {
    let (table, index, arm) = match counter {
        Counter::Statement(index) => (statements, index, None),
        Counter::Function(index) => (functions, index, None),
        Counter::Branch(index, arm) => (branches, index, Some(arm)),
    };
    let callee = tree.identifier(function);
    let coverage = tree.call(callee, &[]);
    let mut argument = tree.member_of_name(coverage, table);
    for key in [index].into_iter().chain(arm) {
        let raw = tree.names.add_literal(|text| text.push_str(itoa::Buffer::new().format(key)));
        let key = tree.add(NumericLiteral { raw });
        argument = tree.index(argument, key);
    }
    tree.add(UpdateExpression { argument }.op(Op::Increment))
}

fn put_before_expression(tree: &mut Tree, increment: NodeId, expression: NodeId) {
    if tree.kind(expression) == Kind::SequenceExpression {
        let all = [&[increment], tree.expressions(expression)].concat();
        tree.set_expressions(expression, &all);
    } else {
        tree.wrap(expression, |tree| tree.sequence(&[increment, expression]));
    }
}
