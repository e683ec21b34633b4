//! The state of one compilation.

use std::borrow::Cow;

use bumpalo::collections::Vec as ArenaVec;
use shinar_ast::Span;

use super::js::{Code, Constancy, Helpers, Js, Property};
use super::{Arena, BindingType, Error, ErrorCode, Options};

pub struct Compiler<'a> {
    pub arena: &'a Arena,
    pub options: &'a Options<'a>,
    pub prefixes: bool,
    pub hoists_static: bool,
    /// It is making HTML. The slots of components get vnodes too, even on the server.
    pub makes_html: bool,
    pub errors: Vec<Error>,
    pub warnings: Vec<(Span, String)>,

    pub helpers: Helpers,
    pub components: ArenaVec<'a, &'a str>,
    pub directives: ArenaVec<'a, &'a str>,
    pub imports: ArenaVec<'a, &'a str>,
    pub hoists: ArenaVec<'a, Js<'a>>,
    pub cache_size: u32,
    pub temporaries: u32,

    /// The variables of the enclosing `v-for`s and `v-slot`s, outermost first.
    pub scope: ArenaVec<'a, &'a str>,
    /// The first entry of `scope` that has been mentioned since [`Compiler::watch_scope`] began.
    pub outermost_mention: usize,
    pub loop_depth: u32,
    pub slot_depth: u32,
    pub outlet_count: u32,
    pub is_in_once: bool,
}

impl<'a> Compiler<'a> {
    pub fn new(arena: &'a Arena, options: &'a Options<'a>) -> Self {
        Self {
            arena,
            options,
            prefixes: options.prefix_identifiers || options.module || options.ssr,
            hoists_static: options.hoist_static && !options.ssr,
            makes_html: options.ssr,
            errors: Vec::new(),
            warnings: Vec::new(),
            helpers: Helpers::default(),
            components: ArenaVec::new_in(arena),
            directives: ArenaVec::new_in(arena),
            imports: ArenaVec::new_in(arena),
            hoists: ArenaVec::new_in(arena),
            cache_size: 0,
            temporaries: 0,
            scope: ArenaVec::new_in(arena),
            outermost_mention: usize::MAX,
            loop_depth: 0,
            slot_depth: 0,
            outlet_count: 0,
            is_in_once: false,
        }
    }

    #[cold]
    pub fn error(&mut self, code: ErrorCode, span: Span) {
        self.errors.push(Error::new(code, span));
    }

    pub fn is_development(&self) -> bool {
        !self.options.production_build
    }

    pub fn binding(&self, name: &str) -> Option<BindingType> {
        self.options.bindings?.types.get(name).copied()
    }

    /// Runs `work`, and says whether it mentioned a variable that is in scope now.
    pub fn watch_scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let before = std::mem::replace(&mut self.outermost_mention, usize::MAX);
        let result = work(self);
        let is_mentioned = self.outermost_mention < self.scope.len();
        self.outermost_mention = self.outermost_mention.min(before);
        (result, is_mentioned)
    }

    pub fn caches_handlers(&self) -> bool {
        self.options.cache_handlers && !self.options.ssr && !self.is_in_once
    }

    pub fn next_cache_index(&mut self) -> u32 {
        self.cache_size += 1;
        self.cache_size - 1
    }

    pub fn cache(&mut self, value: Js<'a>) -> Js<'a> {
        Js::Cached(self.arena.alloc(value), self.next_cache_index())
    }

    /// Moves `value` out of the render function, and gives its name.
    pub fn hoist(&mut self, value: Js<'a>) -> Js<'a> {
        self.hoists.push(value);
        self.numbered("_hoisted_", self.hoists.len())
    }

    pub fn numbered(&self, prefix: &'a str, number: usize) -> Js<'a> {
        Js::Joined(self.arena.alloc([Js::Raw(prefix), Js::Number(number as u32)]))
    }
}

/// Builders.
impl<'a> Compiler<'a> {
    pub fn list<T>(&self) -> ArenaVec<'a, T> {
        ArenaVec::new_in(self.arena)
    }

    pub fn keep(&self, text: Cow<'a, str>) -> &'a str {
        match text {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.arena.alloc_str(&text),
        }
    }

    pub fn concat(&self, parts: &[&str]) -> &'a str {
        let length = parts.iter().map(|part| part.len()).sum();
        let mut text = bumpalo::collections::String::with_capacity_in(length, self.arena);
        parts.iter().for_each(|part| text.push_str(part));
        text.into_bump_str()
    }

    pub fn simple_code(&self, text: &'a str, constancy: Constancy) -> Js<'a> {
        Js::Code(self.arena.alloc(Code { text, constancy, is_simple: true, mappings: &[] }))
    }

    pub fn object(&self, properties: &[Property<'a>]) -> Js<'a> {
        Js::Object(self.arena.alloc_slice_copy(properties))
    }

    pub fn strings(&self, texts: &[&'a str]) -> Js<'a> {
        Js::Array(self.arena.alloc_slice_fill_iter(texts.iter().map(|text| Js::Str(text))))
    }

    pub fn conditional(&self, test: Js<'a>, then: Js<'a>, otherwise: Js<'a>) -> Js<'a> {
        Js::Conditional(self.arena.alloc([test, then, otherwise]))
    }

    pub fn block(&self, statements: &[Js<'a>]) -> Js<'a> {
        Js::Block(self.arena.alloc_slice_copy(statements))
    }
}
