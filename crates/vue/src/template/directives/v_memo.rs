//! `<p v-memo="[a]">` -> `_withMemo([a], () => p, _cache, 0)`

use crate::template::ast::Element;
use crate::template::compiler::Compiler;
use crate::template::js::{Helper, Js, call, join};
use crate::template::render::{Child, Kind};

impl<'a> Compiler<'a> {
    pub fn memo_dependencies(&mut self, element: &Element<'a>) -> Option<Js<'a>> {
        element.directive("memo")?.expression.map(|dependencies| self.expression(dependencies))
    }

    pub fn v_memo(&mut self, element: &Element<'a>, child: &Child<'a>) {
        // Reading them notes the variables that they mention, even on a `<slot>`, where they have no other effect.
        if let Some(dependencies) = self.memo_dependencies(element)
            && let Some(vnode) = child.vnode()
            && !self.options.ssr
        {
            vnode.is_block.update(|is_block| is_block || matches!(child.kind, Kind::Element { .. }));
            let index = Js::Number(self.next_cache_index());
            child.wrap(call!(self; WithMemo(dependencies, join!(self; "() => ", child.js.get()), "_cache", index)));
        }
    }

    /// The body of a `v-for` that reuses an item while its dependencies are the same.
    pub fn memoized_item(&self, dependencies: Js<'a>, key: Option<Js<'a>>, item: Js<'a>) -> Js<'a> {
        let same_key = key.map_or(Js::Raw(""), |key| join!(self; "_cached.key === (", key, ") && "));
        self.block(&[
            join!(self; "const _memo = (", dependencies, ")"),
            join!(self; "if (_cached && _cached.el && ", same_key, Helper::IsMemoSame, "(_cached, _memo)) return _cached"),
            join!(self; "const _item = ", item),
            Js::Raw("_item.memo = _memo"),
            Js::Raw("return _item"),
        ])
    }
}
