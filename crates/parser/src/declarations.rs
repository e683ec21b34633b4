//! The early errors about names: declared twice in a scope, exported twice, or exported but never declared.

use rustc_hash::FxHashSet;
use shinar_ast::{Flags, Kind, Name, NodeId, names};

use crate::SourceType;
use crate::parser::{Context, Parsed, Parser};

bitflags::bitflags! {
    /// The ways in which one scope declares a name.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Declared: u16 {
        /// Also a parameter, and a function at the top of a function or script.
        const VAR = 1;
        const LEXICAL = 1 << 1;
        /// A plain function in a block of sloppy code, which may be repeated.
        const SLOPPY_FUNCTION = 1 << 2;
        /// The parameter of `catch (e)`, which a `var` may declare again.
        const CATCH_PARAMETER = 1 << 3;
        const CLASS = 1 << 4;
        // TypeScript.
        const INTERFACE = 1 << 5;
        const TYPE_ALIAS = 1 << 6;
        const ENUM = 1 << 7;
        const CONST_ENUM = 1 << 8;
        /// It may be a type or a value, so nothing but another import is known to clash with it.
        const IMPORT = 1 << 9;
        /// A namespace or an overload, which merges with anything.
        const MERGING = 1 << 10;
        /// Flow's `declare function`, which may be repeated, and may come before its implementation.
        const FLOW_SIGNATURE = 1 << 11;
        /// Flow's `declare class`, in a scope where a `var` may declare it again.
        const FLOW_CLASS = 1 << 12;
    }
}

impl Declared {
    /// Those of the `earlier` declarations that this one clashes with, and maybe others.
    #[inline]
    fn clashes(self, earlier: Self) -> Self {
        let enums = Self::ENUM | Self::CONST_ENUM;
        let lexical = Self::LEXICAL | Self::CLASS | enums;
        let values = lexical | Self::VAR | Self::SLOPPY_FUNCTION | Self::CATCH_PARAMETER | Self::FLOW_CLASS;
        let types = Self::INTERFACE | Self::TYPE_ALIAS;
        match self {
            Self::VAR | Self::FLOW_CLASS => lexical | Self::SLOPPY_FUNCTION,
            Self::SLOPPY_FUNCTION => values - self,
            Self::CLASS => values | Self::TYPE_ALIAS,
            Self::INTERFACE => Self::TYPE_ALIAS | enums,
            Self::TYPE_ALIAS => types | Self::CLASS | enums,
            Self::ENUM | Self::CONST_ENUM => (values | types) - self,
            Self::IMPORT => self,
            Self::FLOW_SIGNATURE if !earlier.contains(self) => lexical | Self::SLOPPY_FUNCTION | Self::FLOW_CLASS,
            Self::MERGING | Self::FLOW_SIGNATURE => Self::empty(),
            _ => values,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    Program,
    /// Also a static block.
    Function,
    Namespace,
    Block,
    Switch,
}

#[derive(Clone, Copy)]
struct Entry {
    name: Name,
    identifier: NodeId,
    ways: Declared,
    /// The entry of the same name in an outer scope, plus one.
    hidden: u32,
}

#[derive(Default)]
pub(crate) struct Declarations {
    /// The names of the open scopes, innermost last.
    entries: Vec<Entry>,
    /// By name: its innermost entry, plus one.
    latest: Vec<u32>,
    /// Each open scope, with its first entry.
    scopes: Vec<(ScopeKind, usize)>,
    pub exported: FxHashSet<Name>,
    /// The `a` of each `export { a }`.
    pub exported_locals: Vec<NodeId>,
}

impl Declarations {
    /// Forgets the file, and keeps the memory.
    pub fn clear(&mut self) {
        self.abandon_scopes(0);
        self.exported.clear();
        self.exported_locals.clear();
    }

    pub fn depth(&self) -> usize {
        self.scopes.len()
    }

    pub fn scope(&self) -> ScopeKind {
        self.scopes.last().map_or(ScopeKind::Program, |&(kind, _)| kind)
    }

    pub fn is_declared(&self, name: Name) -> bool {
        self.latest.get(name.index()).is_some_and(|&entry| entry != 0)
    }

    #[inline]
    pub fn abandon_scopes(&mut self, depth: usize) {
        if let Some(&(_, first)) = self.scopes.get(depth) {
            self.scopes.truncate(depth);
            for entry in self.entries.drain(first..).rev() {
                self.latest[entry.name.index()] = entry.hidden;
            }
        }
    }

    /// Adds a name to the innermost scope, and gives the ways in which that scope had it before.
    #[inline]
    fn add(&mut self, name: Name, identifier: NodeId, ways: Declared) -> Declared {
        if name.index() >= self.latest.len() {
            self.latest.resize((name.index() + 1).next_power_of_two().max(256), 0);
        }
        let hidden = self.latest[name.index()];
        if hidden as usize > self.scopes.last().map_or(0, |&(_, first)| first) {
            let entry = &mut self.entries[hidden as usize - 1];
            let before = entry.ways;
            entry.ways |= ways;
            return before;
        }
        self.entries.push(Entry { name, identifier, ways, hidden });
        self.latest[name.index()] = self.entries.len() as u32;
        Declared::empty()
    }
}

impl Parser<'_> {
    #[inline(always)]
    pub(crate) fn in_scope<Value>(
        &mut self,
        kind: ScopeKind,
        rule: impl FnOnce(&mut Self) -> Parsed<Value>,
    ) -> Parsed<Value> {
        let first = self.declarations.entries.len();
        self.declarations.scopes.push((kind, first));
        let value = rule(self)?;
        if self.declarations.entries.len() == first {
            self.declarations.scopes.pop();
        } else {
            self.close_scope(kind, first)?;
        }
        Ok(value)
    }

    /// A block hands its `var`s on to the scope around it, where they may clash in turn.
    fn close_scope(&mut self, kind: ScopeKind, first: usize) -> Parsed<()> {
        let len = self.scratch.len();
        if matches!(kind, ScopeKind::Block | ScopeKind::Switch) {
            let vars = self.declarations.entries[first..].iter().filter(|entry| entry.ways.contains(Declared::VAR));
            self.scratch.extend(vars.map(|entry| entry.identifier));
        }
        self.declarations.abandon_scopes(self.declarations.depth() - 1);
        for index in len..self.scratch.len() {
            self.add_declaration(self.scratch[index], Declared::VAR)?;
        }
        self.scratch.truncate(len);
        Ok(())
    }

    /// Declares every name of a pattern. With `is_unique`, not even a `var` or parameter may repeat another.
    pub(crate) fn declare_pattern(&mut self, pattern: NodeId, ways: Declared, is_unique: bool) -> Parsed<()> {
        if self.tree.kind(pattern) == Kind::Identifier {
            return self.declare_checked(pattern, ways, is_unique);
        }
        let len = self.scratch.len();
        self.tree.for_each_bound_identifier(pattern, &mut |identifier| self.scratch.push(identifier));
        for index in len..self.scratch.len() {
            self.declare_checked(self.scratch[index], ways, is_unique)?;
        }
        self.scratch.truncate(len);
        Ok(())
    }

    /// Declares a name of Flow that may be any word.
    pub(crate) fn declare_any_word(&mut self, identifier: NodeId) -> Parsed<()> {
        self.note_binding(identifier);
        self.add_declaration(identifier, Declared::LEXICAL).map(drop)
    }

    pub(crate) fn declare(&mut self, identifier: NodeId, ways: Declared) -> Parsed<()> {
        self.declare_checked(identifier, ways, false)
    }

    #[inline]
    fn declare_checked(&mut self, identifier: NodeId, ways: Declared, is_unique: bool) -> Parsed<()> {
        let name = self.tree.name(identifier);
        if name.is_restricted() {
            self.check_binding_name(identifier)?;
            if name == names::LET && ways.intersects(Declared::LEXICAL | Declared::CLASS) {
                return self.fail_at(identifier, "`let` cannot be declared with `let`, `const` or `class`.");
            }
        }
        self.note_binding(identifier);
        if !self.add_declaration(identifier, ways)?.is_empty() && is_unique {
            return self.fail_at(identifier, format!("Two parameters are named `{}`.", self.tree.names.text(name)));
        }
        Ok(())
    }

    /// Records that an identifier declares a variable.
    #[inline]
    pub(crate) fn note_binding(&mut self, identifier: NodeId) {
        if self.tree.kind(identifier) == Kind::Identifier {
            self.tree.annotate(identifier, Flags::BINDING);
            self.tree.names.note_declaration(self.tree.name(identifier));
        }
    }

    #[inline]
    fn add_declaration(&mut self, identifier: NodeId, ways: Declared) -> Parsed<Declared> {
        let name = self.tree.name(identifier);
        let before = self.declarations.add(name, identifier, ways);
        if !before.is_empty() && before.intersects(ways.clashes(before)) {
            return self.fail_at(identifier, format!("`{}` has already been declared.", self.tree.names.text(name)));
        }
        Ok(before)
    }

    /// The names that strict code cannot declare. A function checks its own again once it knows that it is strict.
    #[cold]
    pub(crate) fn check_binding_name(&mut self, identifier: NodeId) -> Parsed<()> {
        let name = self.tree.name(identifier);
        let is_forbidden = name.is_reserved_in_strict_code() || name == names::EVAL || name == names::ARGUMENTS;
        if is_forbidden && self.is(Context::STRICT) && !self.is(Context::AMBIENT) {
            return self.fail_at(identifier, format!("Strict code cannot declare `{}`.", self.tree.names.text(name)));
        }
        Ok(())
    }

    /// Whether a function that is declared here is like a `var`, and not like a `let`.
    pub(crate) fn hoists_functions(&self) -> bool {
        match self.declarations.scope() {
            ScopeKind::Function => true,
            ScopeKind::Program => self.options.source_type != SourceType::Module,
            _ => false,
        }
    }

    pub(crate) fn declare_function(&mut self, id: NodeId, flags: Flags) -> Parsed<()> {
        let is_sloppy =
            !self.is(Context::STRICT) && !self.options.no_annex_b && !flags.intersects(Flags::ASYNC | Flags::GENERATOR);
        match (self.hoists_functions(), is_sloppy) {
            (true, _) => self.declare(id, Declared::VAR),
            (false, true) => self.declare(id, Declared::SLOPPY_FUNCTION),
            (false, false) => self.declare(id, Declared::LEXICAL),
        }
    }
}
