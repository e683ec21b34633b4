//! `<p v-for="a in b">` -> a fragment of `_renderList(b, (a) => p)`

use crate::template::ErrorCode;
use crate::template::ast::{Directive, Element, ElementKind, Iteration};
use crate::template::compiler::Compiler;
use crate::template::js::{Constancy, Js, call, join};
use crate::template::render::{Child, Children, Kind, Parent, patch};
use crate::template::script::Goal;

/// A loop whose variables are in scope.
pub struct Loop<'a> {
    pub source: Js<'a>,
    aliases: [Option<Js<'a>>; 3],
    outer_scope: usize,
}

impl<'a> Compiler<'a> {
    pub fn iteration(&mut self, directive: &Directive<'a>) -> Option<&'a Iteration<'a>> {
        if directive.iteration.is_none() {
            let code =
                if directive.expression.is_none() { ErrorCode::ForWithoutExpression } else { ErrorCode::MalformedFor };
            self.error(code, directive.span);
        }
        directive.iteration
    }

    pub fn enter_loop(&mut self, iteration: &Iteration<'a>) -> Loop<'a> {
        let source = self.expression(iteration.source);
        // To shadow a variable is not to mention it.
        let mention = self.outermost_mention;
        let aliases = iteration.aliases.map(|alias| alias.map(|alias| Js::Code(self.code(alias, Goal::Parameters))));
        self.outermost_mention = mention;
        let outer_scope = self.scope.len();
        iteration.aliases.into_iter().flatten().for_each(|alias| self.declare(alias));
        Loop { source, aliases, outer_scope }
    }

    pub fn leave_loop(&mut self, header: &Loop) {
        self.scope.truncate(header.outer_scope);
    }

    /// `(value, key, index, last) => body`
    pub fn loop_function(&self, header: &Loop<'a>, last: Option<&'a str>, body: Js<'a>) -> Js<'a> {
        let [value, key, index] = header.aliases;
        let parameters = [value, key, index, last.map(Js::Raw)];
        let count = parameters.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let mut parts = self.list();
        for (at, parameter) in parameters[..count].iter().enumerate() {
            parts.extend([Js::Raw(if at == 0 { "" } else { ", " }), parameter.unwrap_or(Js::Raw(&"____"[..=at]))]);
        }
        join!(self; "(", Js::Joined(parts.into_bump_slice()), ") => ", body)
    }

    pub fn v_for(&mut self, element: &'a Element<'a>, iteration: &Iteration<'a>) -> &'a Child<'a> {
        let header = self.enter_loop(iteration);
        let is_template = element.kind == ElementKind::Template;
        let is_stable = header.source.simple_constancy() > Constancy::Dynamic;
        let key_prop = element.prop("key");
        let mention = self.outermost_mention;
        let memo = self.memo_dependencies(element).filter(|_| !self.options.ssr);
        let key = key_prop.filter(|_| is_template || memo.is_some()).map(|key| self.prop_value(key));
        if is_template {
            self.outermost_mention = mention;
        }

        self.loop_depth += 1;
        let children = if is_template {
            self.render_nodes(element.children, Parent::Other)
        } else {
            let child = self.render_tag(element);
            self.children(self.arena.alloc_slice_copy(child.as_slice()))
        };
        self.loop_depth -= 1;
        self.leave_loop(&header);

        if is_template && let Some(key) = children.items.get().iter().find_map(|child| child.source?.prop("key")) {
            self.error(ErrorCode::ForKeyOnChild, key.span());
        }
        let item = self.loop_item(children, key.filter(|_| is_template), is_stable);
        let list = if let Some(dependencies) = memo {
            let function = self.loop_function(&header, Some("_cached"), self.memoized_item(dependencies, key, item));
            let list = call!(self; RenderList(header.source, function, "_cache", Js::Number(self.next_cache_index())));
            // Vue sets a second entry aside, and treats the element as memoized too.
            self.next_cache_index();
            for child in children.items.get().iter().filter(|_| !is_template) {
                if element.kind == ElementKind::Plain {
                    child.make_block();
                }
                child.wrap(item);
            }
            list
        } else {
            let body = self.block(&[join!(self; "return ", item)]);
            call!(self; RenderList(header.source, self.loop_function(&header, None, body)))
        };
        let flags = match key_prop {
            _ if is_stable => patch::STABLE_FRAGMENT,
            Some(_) => patch::KEYED_FRAGMENT,
            None => patch::UNKEYED_FRAGMENT,
        };
        let vnode = self.fragment(None, list, flags);
        self.child(Js::VNode(vnode), Kind::Loop { vnode, children })
    }

    fn loop_item(&mut self, children: &'a Children<'a>, key: Option<Js<'a>>, is_stable: bool) -> Js<'a> {
        let ([only], true) = (children.items.get(), children.items.get().iter().all(|child| child.is_tag())) else {
            return Js::VNode(self.fragment(key, Js::Children(children), patch::STABLE_FRAGMENT));
        };
        if let Some(key) = key {
            self.give_key(only, key);
        }
        if let Some(vnode) = only.vnode().filter(|_| !only.is_wrapped.get()) {
            vnode.is_block.set(!is_stable || vnode.needs_block);
            if !vnode.is_block.get() && vnode.needs_patch {
                vnode.flags.update(|flags| flags | patch::NEED_PATCH);
            }
        }
        only.js.get()
    }
}
