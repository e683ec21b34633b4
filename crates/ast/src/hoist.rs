//! Temporaries: variables that a visitor asks for in the middle of an expression.
//!
//! They are declared when the walker leaves the code that they belong to. That is the nearest function body, so no
//! two calls share one. A parameter's default or a field's value has no body, and gets a function of its own.

use crate::node::{ArrowFunctionExpression, VariableDeclaration, VariableDeclarator};
use crate::{Hint, Kind, List, NodeId, Op, Shape, Symbol, Tree};

/// A declarator or a statement, waiting for the walker to leave `frame`. They are kept sorted by frame.
pub(crate) struct Hoisted {
    pub frame: u32,
    node: NodeId,
}

impl Tree {
    /// A new variable named after `hint`, declared with `var` for the code that the walker is at.
    pub fn temporary<'a>(&mut self, hint: impl Into<Hint<'a>>) -> Symbol {
        let symbol = self.fresh_symbol(hint);
        self.hoist_variable(symbol);
        symbol
    }

    /// Declares a variable with `var` for the code that the walker is at.
    pub fn hoist_variable(&mut self, symbol: Symbol) {
        let id = self.reference(symbol);
        let declarator = self.add(VariableDeclarator { id, init: NodeId::NONE });
        self.hoist(declarator);
    }

    /// Puts a statement at the start of the function body or program that the walker is in.
    pub fn hoist(&mut self, node: NodeId) {
        let frame = self.owner_frame();
        let index = self.hoisted.partition_point(|other| other.frame <= frame);
        self.hoisted.insert(index, Hoisted { frame, node });
    }

    fn owner_frame(&mut self) -> u32 {
        let top = self.path.len().checked_sub(1).expect("hoisting needs a walk");
        let mut depth = top;
        let owner = loop {
            match self.path[depth].owner {
                Some(owner) => break owner,
                None if depth == 0 || self.owns_variables(depth) => break depth as u32,
                None => depth -= 1,
            }
        };
        self.path[depth..].iter_mut().for_each(|frame| frame.owner = Some(owner));
        owner
    }

    fn owns_variables(&self, depth: usize) -> bool {
        let (node, parent) = (self.path[depth].node, self.path[depth].place.parent);
        match self.kind(parent) {
            _ if matches!(self.kind(node), Kind::Program | Kind::StaticBlock | Kind::TSModuleBlock) => true,
            kind if kind.is_function() => self.body(parent) == node,
            kind if kind.is_class_field() => self.value(parent) == node,
            Kind::AssignmentPattern => self.right(parent) == node && self.is_in_parameter(parent),
            Kind::ObjectProperty => self.key(parent) == node && self.is_in_parameter(parent),
            _ => false,
        }
    }

    /// Whether a part of a pattern belongs to a parameter.
    fn is_in_parameter(&self, part: NodeId) -> bool {
        use Kind::*;
        let is_part = |&node: &NodeId| {
            let kind = self.kind(node);
            kind.is_destructuring()
                || matches!(kind, AssignmentPattern | ObjectProperty | RestElement | TSParameterProperty)
        };
        self.ancestors(part).find(|node| !is_part(node)).is_some_and(|node| self.kind(node).is_function())
    }

    #[cold]
    pub(crate) fn declare_hoisted(&mut self, depth: usize) {
        let from = self.hoisted.partition_point(|hoisted| (hoisted.frame as usize) < depth);
        let nodes: Vec<_> = self.hoisted.drain(from..).map(|hoisted| hoisted.node).collect();
        let (declarators, mut statements): (Vec<_>, Vec<_>) =
            nodes.into_iter().partition(|&node| self.kind(node) == Kind::VariableDeclarator);
        if !declarators.is_empty() {
            let declarations = self.list(&declarators);
            statements.insert(0, self.add(VariableDeclaration { declarations }.op(Op::Var)));
        }

        let (node, parent) = (self.path[depth].node, self.path[depth].place.parent);
        if matches!(self.kind(node), Kind::Program | Kind::BlockStatement | Kind::StaticBlock | Kind::TSModuleBlock) {
            return self.prepend(node, &statements);
        }
        statements.push(self.return_statement(node));
        let mut replacement = self.block(&statements);
        if self.kind(parent) != Kind::ArrowFunctionExpression {
            let arrow = self.add(ArrowFunctionExpression { params: List::EMPTY, body: replacement });
            replacement = self.call(arrow, &[]);
        }
        self.replace(node, replacement);
    }
}
