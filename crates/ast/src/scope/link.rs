//! Goes through the events that `collect` has listed, with a stack of the variables that are visible at each point. An
//! identifier without a link gets the variable that its name finds. One with a link keeps it, and any other variable
//! that its name would find is renamed.

use super::collect::{Declaration, Event, ScopeId, Scopes};
use super::{Binding, BindingKind, Symbol};
use crate::node::Identifier;
use crate::{Kind, Name, NodeId, Op, Tree, names};

/// A variable of a scope that is open.
#[derive(Clone, Copy, Default)]
struct Visible {
    symbol: Symbol,
    name: Name,
    scope: ScopeId,
    /// That scope's [`Scope::function`](super::collect::Scope::function).
    function: ScopeId,
    /// The entry of the same name that this one hides. Entry 0 stands for the globals.
    hidden: u32,
}

/// The variables in sight at one point of the replay.
struct Sight<'a> {
    scopes: &'a Scopes,
    stack: Vec<Visible>,
    /// By name: the entry of `stack` that the name finds.
    innermost: Vec<u32>,
    scope: ScopeId,
}

impl<'a> Sight<'a> {
    fn new(tree: &Tree, scopes: &'a Scopes) -> Self {
        let globals =
            Visible { symbol: Symbol::GLOBAL, scope: ScopeId::MAX, function: ScopeId::MAX, ..Visible::default() };
        let mut stack = Vec::with_capacity(64);
        stack.push(globals);
        Self { scopes, stack, innermost: vec![0; tree.names.count()], scope: 0 }
    }

    #[inline]
    fn find(&self, name: Name) -> Visible {
        self.stack[self.innermost.get(name.index()).map_or(0, |&entry| entry as usize)]
    }

    #[inline]
    fn function(&self) -> ScopeId {
        self.scopes.scopes[self.scope as usize].function
    }

    fn bring_into_sight(&mut self, symbol: Symbol, name: Name) {
        // A name past the table was made up during this replay, so nothing can hide it.
        if let Some(innermost) = self.innermost.get_mut(name.index()) {
            let hidden = std::mem::replace(innermost, self.stack.len() as u32);
            self.stack.push(Visible { symbol, name, scope: self.scope, function: self.function(), hidden });
        }
    }

    fn close_scope(&mut self) {
        while let Some(entry) = self.stack.pop_if(|entry| entry.scope == self.scope) {
            if self.innermost[entry.name.index()] as usize == self.stack.len() {
                self.innermost[entry.name.index()] = entry.hidden;
            }
        }
        self.scope = self.scopes.scopes[self.scope as usize].parent;
    }

    /// Whether a function between here and a variable named `arguments` hides it with its own.
    #[cold]
    fn has_own_arguments(&self, tree: &Tree, variable: Visible) -> bool {
        let outward = std::iter::successors(Some(self.scope), |&scope| Some(self.scopes.scopes[scope as usize].parent));
        let mut between = outward
            .take_while(|&scope| scope != variable.scope && scope != 0)
            .map(|scope| &self.scopes.scopes[scope as usize]);
        variable.symbol == Symbol::GLOBAL
            || between.any(|scope| {
                let kind = tree.kind(scope.node);
                scope.function != self.scopes.scopes[scope.parent as usize].function
                    && kind != Kind::ArrowFunctionExpression
            })
    }

    fn is_in_this_scope(&self, entry: Visible) -> bool {
        let scope = &self.scopes.scopes[self.scope as usize];
        entry.scope == self.scope || scope.is_body && entry.scope == scope.parent
    }
}

pub(super) fn link(tree: &mut Tree, scopes: &Scopes) {
    // A variable must keep its name until every identifier has found it by that name.
    let mut outcome = replay_scopes(tree, scopes, tree.has_symbols());
    if outcome.must_evict {
        outcome = replay_scopes(tree, scopes, true);
    }
    if !outcome.must_respell {
        return;
    }
    for identifier in scopes.identifiers() {
        let name = linked_name(tree, identifier);
        if name != tree.fields::<Identifier>(identifier).name {
            if tree.binding(tree.symbol(identifier)).was_renamed_apart {
                tree.symbols.respelled.push((identifier, tree.name(identifier)));
            }
            keep_exported_name(tree, identifier);
            tree.set_name(identifier, name);
        }
    }
}

#[derive(Default)]
struct Outcome {
    /// A variable hides another, but could not be renamed yet, so the events have to be gone through again.
    must_evict: bool,
    /// Some identifier is not spelled like its variable any more.
    must_respell: bool,
}

fn replay_scopes(tree: &mut Tree, scopes: &Scopes, may_evict: bool) -> Outcome {
    for binding in &mut tree.symbols.bindings {
        (binding.declaration, binding.references, binding.first_use) = (NodeId::NONE, 0, u32::MAX);
        (binding.is_reassigned, binding.is_captured) = (false, false);
    }
    let mut linker = Linker { sight: Sight::new(tree, scopes), tree, may_evict, outcome: Outcome::default() };
    for &event in &scopes.events {
        match event {
            Event::Open(scope) => {
                linker.sight.scope = scope;
                scopes.declared_in(scope).for_each(|declaration| linker.declare_variable(declaration));
            }
            Event::Close => linker.sight.close_scope(),
            Event::Read(identifier) => linker.note_use(identifier, false),
            Event::Write(identifier) => linker.note_use(identifier, true),
            Event::Reach(identifier) => _ = linker.resolve_identifier(identifier),
        }
    }
    linker.outcome
}

#[inline]
fn linked_name(tree: &Tree, identifier: NodeId) -> Name {
    let Identifier { name, symbol } = tree.fields(identifier);
    std::hint::select_unpredictable(symbol.is_local(), tree.binding(symbol).name, name)
}

struct Linker<'a> {
    tree: &'a mut Tree,
    sight: Sight<'a>,
    may_evict: bool,
    outcome: Outcome,
}

impl Linker<'_> {
    fn binding(&mut self, symbol: Symbol) -> &mut Binding {
        &mut self.tree.symbols.bindings[symbol.index()]
    }

    #[inline]
    fn name_of(&mut self, identifier: NodeId) -> Name {
        self.tree.look_ahead(identifier);
        let name = linked_name(self.tree, identifier);
        self.outcome.must_respell |= name != self.tree.fields::<Identifier>(identifier).name;
        name
    }

    fn declare_variable(&mut self, declaration: &Declaration) {
        let Declaration { identifier, kind, leaks_from, .. } = *declaration;
        let scope = &self.sight.scopes.scopes[self.sight.scope as usize];
        let name = self.name_of(identifier);
        let other = self.sight.find(name);
        let is_taken = self.sight.is_in_this_scope(other);
        if leaks_from.is_some_and(|block| !self.leaks_from_block(identifier, block, is_taken.then_some(other.symbol))) {
            return;
        }

        let Identifier { mut symbol, .. } = self.tree.fields(identifier);
        if !symbol.is_local() {
            symbol = if is_taken || self.is_catch_parameter_redeclared(declaration, other) {
                other.symbol
            } else {
                self.tree.symbols.add(Binding {
                    name,
                    kind,
                    depth: scope.depth,
                    first_use: u32::MAX,
                    ..Binding::default()
                })
            };
            self.tree.set_symbol(identifier, symbol);
        }
        let binding = self.binding(symbol);
        binding.leaks_from_block |= leaks_from.is_some();
        if binding.declaration.is_none() {
            (binding.declaration, binding.scope) = (identifier, scope.node);
        }
        binding.is_reassigned |= is_taken && other.symbol == symbol;

        if is_taken && other.symbol != symbol {
            if self.binding(symbol).depth >= self.binding(other.symbol).depth {
                return self.rename(symbol);
            }
            self.take_name_from(other);
        }
        if other.symbol != symbol || !is_taken {
            self.sight.bring_into_sight(symbol, name);
        }
    }

    /// Whether Annex B makes a function of `block` a `var` too: only if that would clash with no `let` or parameter.
    fn leaks_from_block(&self, identifier: NodeId, block: ScopeId, taken_by: Option<Symbol>) -> bool {
        let (tree, scopes) = (&*self.tree, self.sight.scopes);
        if tree.symbol(identifier).is_local() {
            return tree.binding(tree.symbol(identifier)).leaks_from_block;
        }
        let outward = std::iter::successors(Some(block), |&scope| Some(scopes.scopes[scope as usize].parent));
        let mut between = outward.skip(1).take_while(|&scope| scope != self.sight.scope);
        let forbids = |other: &Declaration| {
            tree.kind(tree.parent(other.identifier)) != Kind::CatchClause
                && tree.name(other.identifier) == tree.name(identifier)
        };
        taken_by.is_none_or(|other| matches!(tree.binding(other).kind, BindingKind::Var | BindingKind::Function))
            && !between.any(|scope| scopes.declared_in(scope).any(forbids))
    }

    /// In `catch (e) { var e = 1 }` one identifier declares the `var` and assigns to the parameter, so the two must
    /// always have one name.
    fn is_catch_parameter_redeclared(&self, declaration: &Declaration, other: Visible) -> bool {
        let tree = &*self.tree;
        let declares_other = |node| {
            tree.op(node) == Op::Var && tree.bound_identifiers(node).iter().any(|&id| tree.symbol(id) == other.symbol)
        };
        declaration.kind == BindingKind::CatchParameter
            && other.symbol.is_local()
            && tree.find_first(tree.parent(declaration.identifier), crate::Features::VAR, declares_other).is_some()
    }

    #[inline]
    fn note_use(&mut self, identifier: NodeId, writes: bool) {
        let is_captured = self.resolve_identifier(identifier).function != self.sight.function();
        let start = self.tree.span(identifier).start;
        let binding = self.binding(self.tree.fields::<Identifier>(identifier).symbol);
        binding.references += 1;
        binding.first_use = binding.first_use.min(start);
        binding.is_reassigned |= writes;
        binding.is_captured |= is_captured;
    }

    /// Links an identifier to the variable that its name finds. If it is linked already, this renames any variable that
    /// hides its own.
    #[inline]
    fn resolve_identifier(&mut self, identifier: NodeId) -> Visible {
        let Identifier { symbol, .. } = self.tree.fields(identifier);
        let name = self.name_of(identifier);
        loop {
            let found = self.sight.find(name);
            if name == names::ARGUMENTS && !symbol.is_local() && self.sight.has_own_arguments(self.tree, found) {
                self.tree.set_symbol(identifier, Symbol::GLOBAL);
                return self.sight.stack[0];
            }
            if symbol == Symbol::UNLINKED {
                self.tree.set_symbol(identifier, found.symbol);
                return found;
            }
            if found.symbol == symbol || found.symbol == Symbol::GLOBAL || is_global_of_script(self.tree, found.symbol)
            {
                return found;
            }
            if !self.may_evict {
                self.outcome.must_evict = true;
                return found;
            }
            self.take_name_from(found);
        }
    }

    /// Frees a name by giving another to the variable that has it.
    #[cold]
    fn take_name_from(&mut self, entry: Visible) {
        self.sight.innermost[entry.name.index()] = entry.hidden;
        if self.binding(entry.symbol).name == entry.name {
            self.rename(entry.symbol);
        }
    }

    fn rename(&mut self, symbol: Symbol) {
        self.tree.rename_apart(symbol);
        self.outcome.must_respell = true;
    }
}

/// Whether a variable is a `var` or function at the top of a script. That is the global of its name, which other scripts
/// may use, so it is never renamed.
fn is_global_of_script(tree: &Tree, symbol: Symbol) -> bool {
    let Binding { depth, kind, .. } = *tree.binding(symbol);
    depth == 0 && tree.op(tree.root()) == Op::Script && matches!(kind, BindingKind::Var | BindingKind::Function)
}

/// Before `export let a` is renamed, it becomes `let a; export { a }`.
fn keep_exported_name(tree: &mut Tree, identifier: NodeId) {
    let binding = tree.binding(tree.symbol(identifier));
    if binding.scope != tree.root() || binding.declaration != identifier {
        return;
    }
    let Some(export) = tree.ancestors(identifier).find(|&node| tree.kind(node) == Kind::ExportNamedDeclaration) else {
        return;
    };
    let declaration = tree.declaration(export);
    let ids = tree.bound_identifiers(declaration);
    let pairs: Vec<_> = ids.into_iter().map(|id| (tree.reference(tree.symbol(id)), tree.name(id))).collect();
    let list = tree.export_list(&pairs);
    tree.replace_with_many(export, &[declaration, list]);
}

/// An identifier whose name does not find the variable that it is linked to. With `ignores_names`, only one whose
/// variable is not in scope at all.
pub(crate) fn find_broken_link(tree: &Tree, ignores_names: bool, pending: &[Symbol]) -> Option<NodeId> {
    let scopes = Scopes::of(tree, Scopes::default());
    let mut sight = Sight::new(tree, &scopes);
    let declared_in = |scope| {
        let holds = |declaration: &&Declaration| {
            declaration.leaks_from.is_none() || tree.binding(tree.symbol(declaration.identifier)).leaks_from_block
        };
        scopes.declared_in(scope).filter(holds).map(|declaration| declaration.identifier)
    };
    // By symbol: how many of the open scopes declare it.
    let mut open = vec![0_u32; tree.symbol_count()];
    pending.iter().for_each(|symbol| open[symbol.index()] += 1);
    for &event in &scopes.events {
        match event {
            Event::Open(scope) => {
                sight.scope = scope;
                for identifier in declared_in(scope) {
                    open[tree.symbol(identifier).index()] += 1;
                    sight.bring_into_sight(tree.symbol(identifier), linked_name(tree, identifier));
                }
            }
            Event::Close => {
                declared_in(sight.scope).for_each(|identifier| open[tree.symbol(identifier).index()] -= 1);
                sight.close_scope();
            }
            Event::Read(identifier) | Event::Write(identifier) | Event::Reach(identifier) => {
                let (symbol, found) = (tree.symbol(identifier), sight.find(linked_name(tree, identifier)).symbol);
                let is_hidden = found != symbol && found != Symbol::GLOBAL && !is_global_of_script(tree, found);
                let is_exempt =
                    ignores_names || symbol == Symbol::UNLINKED || tree.name(identifier) == names::ARGUMENTS;
                if symbol.is_local() && open[symbol.index()] == 0 || is_hidden && !is_exempt {
                    return Some(identifier);
                }
            }
        }
    }
    None
}
