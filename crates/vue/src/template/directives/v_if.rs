//! `<p v-if="a"/><i v-else/>` -> `a ? p : i`, each a block with a key of its own.

use bumpalo::collections::Vec as ArenaVec;

use super::is_slot_template;
use crate::template::ErrorCode;
use crate::template::ast::{Directive, Element, ElementKind, Node, Prop};
use crate::template::compiler::Compiler;
use crate::template::js::{Js, call};
use crate::template::render::{Child, Children, Kind, Parent, patch};

/// A node, or a whole chain of branches.
#[derive(Clone, Copy)]
pub enum Unit<'a> {
    Node(Node<'a>),
    Chain(&'a [Branch<'a>]),
}

#[derive(Clone, Copy)]
pub struct Branch<'a> {
    pub element: &'a Element<'a>,
    directive: &'a Directive<'a>,
    /// What stood between it and the branch before.
    gap: &'a [Node<'a>],
}

impl<'a> Branch<'a> {
    /// It renders the children of a `<template>`, and not the element itself.
    pub fn is_template(&self) -> bool {
        self.element.kind == ElementKind::Template && self.element.directive("for").is_none()
    }
}

fn condition_of<'a>(node: &Node<'a>) -> Option<(&'a Element<'a>, &'a Directive<'a>)> {
    let Node::Element(element) = *node else { return None };
    let directive = element.directives().find(|directive| matches!(directive.name, "if" | "else-if" | "else"))?;
    (!is_slot_template(element)).then_some((element, directive))
}

fn is_same_key(a: Prop, b: Prop) -> bool {
    match (a, b) {
        (Prop::Attribute(a), Prop::Attribute(b)) => a.value.map(|it| it.content) == b.value.map(|it| it.content),
        (Prop::Directive(a), Prop::Directive(b)) => {
            a.expression.map(|it| it.content) == b.expression.map(|it| it.content)
        }
        _ => false,
    }
}

impl<'a> Compiler<'a> {
    /// Joins each `v-if` with the branches that follow it.
    pub fn units(&mut self, nodes: &'a [Node<'a>]) -> ArenaVec<'a, Unit<'a>> {
        let mut units = ArenaVec::with_capacity_in(nodes.len(), self.arena);
        let mut rest = nodes;
        while let [node, after @ ..] = rest {
            rest = after;
            let Some((element, directive)) = condition_of(node) else {
                units.push(Unit::Node(*node));
                continue;
            };
            if directive.name != "if" {
                self.check_condition(directive);
                self.error(ErrorCode::ElseWithoutIf, element.span);
                units.push(Unit::Node(*node));
                continue;
            }
            let mut branches = self.list();
            branches.push(Branch { element, directive, gap: &[] });
            while let Some(next) = rest.iter().position(|node| !node.is_blank())
                && let Some((element, directive)) = condition_of(&rest[next]).filter(|(_, it)| it.name != "if")
            {
                if branches.last().is_some_and(|last: &Branch| last.directive.name == "else") {
                    self.error(ErrorCode::ElseWithoutIf, element.span);
                }
                if let Some(key) = element.prop("key") {
                    for _ in branches.iter().filter(|it| it.element.prop("key").is_some_and(|it| is_same_key(it, key)))
                    {
                        self.error(ErrorCode::IfWithSameKey, key.span());
                    }
                }
                branches.push(Branch { element, directive, gap: &rest[..next] });
                rest = &rest[next + 1..];
            }
            units.push(Unit::Chain(branches.into_bump_slice()));
        }
        units
    }

    fn check_condition(&mut self, directive: &Directive) {
        if directive.name != "else" && directive.expression.is_none_or(|test| test.content.trim_start().is_empty()) {
            self.error(ErrorCode::IfWithoutExpression, directive.span);
        }
    }

    /// `None` for `v-else`.
    pub fn condition(&mut self, branch: &Branch<'a>) -> Option<Js<'a>> {
        self.check_condition(branch.directive);
        let test = branch.directive.expression.map_or(Js::Raw("true"), |test| self.expression(test));
        (branch.directive.name != "else").then_some(test)
    }

    /// In development, the comments before a branch are rendered with it.
    pub fn branch_units(&mut self, branch: &Branch<'a>, is_in_transition: bool) -> ArenaVec<'a, Unit<'a>> {
        let mut units = self.list();
        if self.is_development() && !is_in_transition {
            units.extend(
                branch.gap.iter().filter(|node| matches!(node, Node::Comment(_))).map(|&node| Unit::Node(node)),
            );
        }
        if branch.is_template() {
            units.extend(self.units(branch.element.children));
        } else {
            units.push(Unit::Node(Node::Element(branch.element)));
        }
        units
    }

    pub fn v_if(&mut self, branches: &[Branch<'a>], first_key: u32, parent: Parent) -> &'a Child<'a> {
        let (mut arms, mut lists, mut once) = (self.list(), self.list(), None);
        for (branch, key) in branches.iter().zip(first_key..) {
            let is_once = self.enter_once(branch.element);
            let test = self.condition(branch);
            let units = self.branch_units(branch, parent == Parent::Transition);
            let children = self.render_units(&units, Parent::Other);
            arms.push((test, self.branch(branch, children, Js::Number(key))));
            lists.push(children);
            // The `v-once` of the first branch caches the whole chain, and that of any other caches nothing.
            if is_once && key == first_key {
                once = Some(self.leave_once());
            }
            self.is_in_once &= !is_once;
        }
        let nothing = call!(self; CreateComment(Js::Str(if self.is_development() { "v-if" } else { "" }), "true"));
        let js = arms.iter().rfold(nothing, |rest, &(test, arm)| {
            test.map_or(arm, |test| self.conditional(test, Js::Indented(self.arena.alloc(arm)), rest))
        });
        let child = self.child(js, Kind::Branches(lists.into_bump_slice()));
        if let Some(index) = once {
            self.cache_once(child, index);
        }
        child
    }

    fn branch(&mut self, branch: &Branch<'a>, children: &'a Children<'a>, key: Js<'a>) -> Js<'a> {
        let items = children.items.get();
        if let [only] = items
            && (only.is_tag() || matches!(only.kind, Kind::Loop { .. }))
        {
            only.make_block();
            self.give_key(only, key);
            return only.js.get();
        }
        let is_one_root = self.is_development() && !branch.is_template() && children.without_comments().count() == 1;
        let flags = patch::STABLE_FRAGMENT | if is_one_root { patch::DEV_ROOT_FRAGMENT } else { 0 };
        Js::VNode(self.fragment(Some(key), Js::Children(children), flags))
    }
}
