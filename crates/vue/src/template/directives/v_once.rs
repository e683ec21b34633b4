//! `<p v-once>` -> `_cache[0] || (_cache[0] = p)`, made while no block is tracking it.

use crate::template::ast::Element;
use crate::template::compiler::Compiler;
use crate::template::js::{Js, call, join};
use crate::template::render::Child;

impl<'a> Compiler<'a> {
    /// Says whether `v-once` begins at this element.
    pub fn enter_once(&mut self, element: &Element) -> bool {
        let begins = !self.is_in_once && !self.options.ssr && element.directive("once").is_some();
        self.is_in_once |= begins;
        begins
    }

    /// Gives the place in the cache, for [`Self::cache_once`].
    pub fn leave_once(&mut self) -> Js<'a> {
        self.is_in_once = false;
        Js::Number(self.next_cache_index())
    }

    pub fn cache_once(&self, child: &Child<'a>, index: Js<'a>) {
        let entry = join!(self; "_cache[", index, "]");
        let (pause, resume) = (call!(self; SetBlockTracking("-1", "true")), call!(self; SetBlockTracking("1")));
        let store = join!(self; "(", entry, " = ", child.js.get(), ").cacheIndex = ", index);
        child.wrap(join!(self; entry, " || (", pause, ", ", store, ", ", resume, ", ", entry, ")"));
        child.is_once.set(true);
    }
}
