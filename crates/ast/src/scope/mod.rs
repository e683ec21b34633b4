//! Variables, and the links from identifiers to them.
//!
//! The parser leaves identifiers unlinked, because most files never need more. [`Tree::link_symbols`] links them.
//! From then on the link, not the name, says which variable an identifier means: a transform may move code into
//! other scopes or turn `let` into `var` without a thought for names. Linking again renames whatever has come to clash.

mod collect;
mod link;

use self::collect::Scopes;
use crate::{Hint, Kind, Name, NodeId, Tree};

/// A variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub(crate) u32);

impl Symbol {
    /// Not looked up yet.
    pub const UNLINKED: Self = Self(0);
    /// Not declared in this file. `arguments` is one of these.
    pub const GLOBAL: Self = Self(1);

    /// Whether this is a variable of the file.
    pub const fn is_local(self) -> bool {
        self.0 > Self::GLOBAL.0
    }

    /// Symbols are numbered densely, below [`Tree::symbol_count`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// How a variable was first declared. It does not follow later edits: a `const` stays one after it is made a `var`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BindingKind {
    Var,
    Let,
    /// Also `using`.
    Const,
    Class,
    Function,
    /// The name of a function expression or class expression, which only its own code sees.
    OwnName,
    Parameter,
    CatchParameter,
    Import,
    /// A TypeScript enum or namespace.
    Namespace,
    #[default]
    Generated,
}

/// What is known of a variable, as of the last [`Tree::link_symbols`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Binding {
    pub name: Name,
    pub kind: BindingKind,
    /// The identifier that declares it.
    pub declaration: NodeId,
    /// The program, function, body, block, loop, `switch`, `catch` or class that it is declared in.
    pub scope: NodeId,
    /// How often it is read or written.
    pub references: u32,
    /// The least position at which it is read or written.
    pub first_use: u32,
    /// Whether it is assigned to, or declared again.
    pub is_reassigned: bool,
    /// Whether a function or class field inside its own function uses it.
    pub is_captured: bool,
    /// A function in a block of sloppy code, which Annex B also makes a `var` of the function around it.
    pub leaks_from_block: bool,
    /// Whether it has been given a fresh name to get it out of the way of another variable.
    was_renamed_apart: bool,
    /// How many scopes were around its first declaration. Of two that clash, the outer one keeps its name.
    depth: u32,
}

pub(crate) struct Symbols {
    bindings: Vec<Binding>,
    is_linked: bool,
    /// Whether code has moved, so that the name of an identifier might find another variable than it is linked to.
    pub may_clash: bool,
    /// See [`Tree::take_respelled`].
    respelled: Vec<(NodeId, Name)>,
    /// What the last link has collected. The next one reuses the memory.
    scopes: Scopes,
}

impl Default for Symbols {
    fn default() -> Self {
        let (bindings, scopes) = (vec![Binding::default(); 2], Scopes::default());
        Self { bindings, is_linked: false, may_clash: false, respelled: Vec::new(), scopes }
    }
}

impl Symbols {
    pub fn reset(&mut self) {
        self.bindings.truncate(2);
        self.is_linked = false;
        self.may_clash = false;
        self.respelled.clear();
    }

    fn add(&mut self, binding: Binding) -> Symbol {
        self.bindings.push(binding);
        Symbol(self.bindings.len() as u32 - 1)
    }
}

impl Tree {
    /// Links every unlinked identifier by its name, renames the variables that clash or hide one another against
    /// their links, and brings each [`Binding`] up to date. It walks the whole tree; do not call it from a visitor.
    pub fn link_symbols(&mut self) {
        let spare = std::mem::take(&mut self.symbols.scopes);
        let scopes = Scopes::of(self, spare);
        link::link(self, &scopes);
        self.symbols.scopes = scopes;
        self.symbols.is_linked = true;
        self.symbols.may_clash = false;
    }

    /// Does what [`Tree::link_symbols`] does, and returns the identifiers that pass `test`, which is also called with
    /// absent nodes. The declarations come first, and then the uses in their order.
    pub fn link_and_list(&mut self, test: impl Fn(&Self, NodeId) -> bool) -> Vec<NodeId> {
        self.link_symbols();
        let scopes = &self.symbols.scopes;
        let (mut found, mut count) = (vec![NodeId::NONE; scopes.declarations.len() + scopes.events.len() + 1], 0);
        // Every identifier is written and only the count depends on the test, which avoids a mispredicted branch.
        scopes.identifiers().for_each(|identifier| {
            self.look_ahead(identifier);
            found[count] = identifier;
            count += usize::from(identifier.is_some() & test(self, identifier));
        });
        found.truncate(count);
        found
    }

    /// Links only the identifiers of these classes, with no walk of the tree. It can do that if each is at the top level,
    /// nothing else has its name, and nothing assigns to it. It tells whether it could.
    pub fn link_classes_alone(&mut self, classes: &[NodeId]) -> bool {
        let stands_alone = |&class: &NodeId| {
            let statement = Some(self.parent(class)).filter(|&outer| self.kind(outer).is_export()).unwrap_or(class);
            let is_at_top = self.kind(class) == Kind::ClassDeclaration && self.parent(statement) == self.root();
            is_at_top && self.names.declarations(self.name(self.id(class))) == 1
        };
        if !classes.iter().all(stands_alone) {
            return false;
        }
        let (mut symbols, mut last) = (vec![Symbol::UNLINKED; self.names.count()], NodeId::NONE);
        for (index, &class) in (self.symbol_count() as u32..).zip(classes) {
            let name = self.name(self.id(class));
            (symbols[name.index()], last) = (Symbol(index), last.max(self.last_mention(name)));
        }
        let identifiers = self.scan_through(last, |kind, name| kind.is_variable() & symbols[name.index()].is_local());
        if identifiers.iter().any(|&node| self.is_assignment_target(node) || self.symbol(node) == Symbol::GLOBAL) {
            return false;
        }
        for &class in classes {
            let (declaration, scope) = (self.id(class), self.root());
            let name = self.name(declaration);
            self.symbols.add(Binding { name, kind: BindingKind::Class, declaration, scope, ..Binding::default() });
        }
        identifiers.into_iter().for_each(|node| self.set_symbol(node, symbols[self.name(node).index()]));
        true
    }

    /// Links the identifiers unless that has been done. Call it before moving code from one scope to another.
    pub fn ensure_symbols(&mut self) {
        if !self.symbols.is_linked {
            self.link_symbols();
        }
        self.symbols.may_clash = true;
    }

    /// Call this after edits that add unlinked identifiers or declarations. The next [`Tree::ensure_symbols`] then links
    /// the tree again.
    pub fn outdate_symbols(&mut self) {
        self.symbols.is_linked = false;
    }

    /// Forgets every variable, so that names alone say what identifiers mean.
    pub fn unlink_symbols(&mut self) {
        self.scan(|kind, _| kind.is_variable()).into_iter().for_each(|node| self.set_symbol(node, Symbol::UNLINKED));
        self.symbols.reset();
    }

    pub fn has_symbols(&self) -> bool {
        self.symbols.is_linked
    }

    /// Renames the variables that have come to clash, and respells their identifiers. Printing the tree before this could
    /// give a program in which a name finds the wrong variable.
    pub fn settle_names(&mut self) {
        if self.symbols.may_clash {
            self.link_symbols();
        }
    }

    #[inline]
    pub fn binding(&self, symbol: Symbol) -> &Binding {
        &self.symbols.bindings[symbol.index()]
    }

    pub fn symbol_count(&self) -> usize {
        self.symbols.bindings.len()
    }

    /// Every variable, in the order in which scopes open.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> + use<> {
        (Symbol::GLOBAL.0 + 1..self.symbols.bindings.len() as u32).map(Symbol)
    }

    /// A new variable with a name like `_hint` that nothing else in the file has. The caller declares it.
    pub fn fresh_symbol<'a>(&mut self, hint: impl Into<Hint<'a>>) -> Symbol {
        let name = self.names.fresh(hint);
        self.symbols.add(Binding { name, depth: u32::MAX, ..Binding::default() })
    }

    /// A new variable that keeps `name` unless that turns out to clash. The caller declares it.
    pub fn named_symbol(&mut self, name: Name) -> Symbol {
        self.symbols.may_clash = true;
        self.names.note_declaration(name);
        self.symbols.add(Binding { name, depth: u32::MAX, ..Binding::default() })
    }

    /// Gives a variable another name. Its identifiers follow at [`Tree::settle_names`].
    pub fn rename(&mut self, symbol: Symbol, name: Name) {
        self.symbols.bindings[symbol.index()].name = name;
        self.symbols.may_clash = true;
    }

    /// Gives a variable a name that nothing else in the file has, such as `_a` for `a`.
    pub fn rename_apart(&mut self, symbol: Symbol) {
        let name = self.names.fresh(self.binding(symbol).name);
        self.rename(symbol, name);
        self.symbols.bindings[symbol.index()].was_renamed_apart = true;
    }

    /// The identifiers that have been respelled since the last call because their variables were renamed apart. Each
    /// comes with the name that it had.
    pub fn take_respelled(&mut self) -> Vec<(NodeId, Name)> {
        std::mem::take(&mut self.symbols.respelled)
    }

    /// The identifiers that declare or use a variable. It walks the whole tree.
    pub fn occurrences(&self, symbol: Symbol) -> Vec<NodeId> {
        self.find_all(self.root(), crate::Features::ANY, |node| self.symbol_if_any(node) == symbol)
    }
}

pub(crate) use link::find_broken_link;
