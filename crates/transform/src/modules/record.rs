//! What a module imports and exports, and its code without those declarations.

use rustc_hash::FxHashMap;
use shinar_ast::{Name, Span};

use crate::prelude::*;

/// What is taken from another module.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Taken {
    Export(Name),
    Namespace,
}

/// Another module, however many declarations name it.
#[derive(Default)]
pub(super) struct Dependency {
    pub specifier: String,
    pub source: NodeId,
    /// Its first declaration.
    pub span: Span,
    pub imports: Vec<(Symbol, Taken)>,
    /// Each with the name that it is exported under.
    pub reexports: Vec<(Name, Taken)>,
    /// `export * from`
    pub reexports_all: bool,
}

impl Dependency {
    pub fn taken(&self) -> impl Iterator<Item = Taken> {
        self.imports.iter().map(|&(_, taken)| taken).chain(self.reexports.iter().map(|&(_, taken)| taken))
    }

    /// Like [`Self::taken`], but `export *` counts as a named import, so that the interop helper keeps the named exports.
    pub fn needed(&self) -> impl Iterator<Item = Taken> {
        self.taken().chain(self.reexports_all.then_some(Taken::Export(Name::NONE)))
    }

    pub fn is_only_run(&self) -> bool {
        self.needed().next().is_none()
    }

    /// A word to name its variable after.
    pub fn hint(&self) -> &str {
        let file = self.specifier.rsplit('/').next().unwrap_or_default();
        file.rsplit_once('.').map_or(file, |(stem, _)| stem)
    }
}

#[derive(Default)]
pub(super) struct Record {
    /// In the order in which they run.
    pub dependencies: Vec<Dependency>,
    /// The module's own variables that it exports, each with a name for it.
    pub exports: Vec<(Symbol, Name)>,
    /// The identifiers that declare or use a variable of the top level, and the free `module` and `exports`.
    pub identifiers: Vec<NodeId>,
    /// Even `export {}` counts.
    pub has_exports: bool,
    /// By symbol. See [`Record::origin`].
    origins: Vec<Option<(usize, Taken)>>,
    by_specifier: FxHashMap<Name, usize>,
}

impl Record {
    /// Takes the import and export declarations out of the program, and makes its top level behave as a module's.
    pub fn take(cx: &mut Context) -> Self {
        // SystemJS wraps scripts too, and strict code may not be valid where a script is.
        if !cx.options.modules.omit_use_strict && cx.op(cx.root()) != Op::Script {
            super::add_use_strict(cx);
        }
        let root = cx.root();
        if !cx.options.modules.allow_top_level_this {
            for this in cx.find_all(root, Features::THIS, |node| cx.kind(node) == Kind::ThisExpression) {
                let undefined = cx.undefined();
                cx.replace(this, undefined);
            }
        }
        let exports = cx.names.intern("exports");
        let mut identifiers = cx.link_and_list(|tree, identifier| {
            let Identifier { name, symbol } = tree.fields(identifier);
            (tree.binding(symbol).scope == root)
                | (symbol == Symbol::GLOBAL) & ((name == names::MODULE) | (name == exports))
        });
        identifiers.retain(|&identifier| {
            use Kind::*;
            let holder = cx.kind(cx.parent(identifier));
            !matches!(holder, ExportSpecifier | ImportSpecifier | ImportDefaultSpecifier | ImportNamespaceSpecifier)
        });

        let mut record = Self { identifiers, ..Self::default() };
        let is_import = |&&statement: &&NodeId| cx.kind(statement) == Kind::ImportDeclaration;
        let count = cx.statements(root).iter().filter(is_import).count();
        record.dependencies.reserve(count);
        record.by_specifier.reserve(count);
        let mut statements = cx.statements(root).to_vec();
        statements.retain_mut(|statement| {
            let code = record.note(cx, *statement);
            if code.is_some() && code != *statement {
                // So that the comments before `export` stay.
                cx.mark_changed(code);
                cx.tree.set_span(code, cx.span(*statement));
            }
            *statement = code;
            code.is_some()
        });
        cx.set_statements(root, &statements);
        record.origins = vec![None; cx.symbol_count()];
        for (index, dependency) in record.dependencies.iter().enumerate() {
            dependency
                .imports
                .iter()
                .for_each(|&(symbol, taken)| record.origins[symbol.index()] = Some((index, taken)));
        }
        record.pass_on_exported_imports();
        record
    }

    /// Every name that the module exports by name.
    pub fn exported_names(&self) -> impl Iterator<Item = Name> {
        let passed_on = self.dependencies.iter().flat_map(|other| &other.reexports).map(|&(name, _)| name);
        self.exports.iter().map(|&(_, name)| name).chain(passed_on)
    }

    /// Gives the code that a statement leaves, if any.
    fn note(&mut self, cx: &mut Context, statement: NodeId) -> NodeId {
        let declaration = cx.declaration_if_any(statement);
        self.has_exports |= cx.kind(statement).is_export();
        match cx.kind(statement) {
            Kind::ExportDefaultDeclaration => self.note_default(cx, declaration),
            Kind::ExportNamedDeclaration if declaration.is_some() => {
                cx.for_each_bound_identifier(declaration, &mut |id| self.exports.push((cx.symbol(id), cx.name(id))));
                declaration
            }
            Kind::ExportNamedDeclaration if cx.source(statement).is_none() => {
                for specifier in cx.specifiers(statement).to_vec() {
                    self.exports.push((cx.symbol(cx.local(specifier)), name_of(cx, cx.exported(specifier))));
                }
                NodeId::NONE
            }
            Kind::ImportDeclaration | Kind::ExportNamedDeclaration | Kind::ExportAllDeclaration => {
                self.note_dependency(cx, statement);
                NodeId::NONE
            }
            _ => statement,
        }
    }

    fn note_default(&mut self, cx: &mut Context, declaration: NodeId) -> NodeId {
        let mut id = if cx.kind(declaration).is_statement() { cx.id(declaration) } else { NodeId::NONE };
        if id.is_none() {
            let symbol = cx.fresh_symbol("default");
            id = cx.reference(symbol);
            self.identifiers.push(id);
        }
        self.exports.push((cx.symbol(id), names::DEFAULT));
        if !cx.kind(declaration).is_statement() {
            return cx.variable(Op::Var, id, declaration);
        }
        cx.set_id(declaration, id);
        declaration
    }

    fn note_dependency(&mut self, cx: &mut Context, statement: NodeId) {
        if matches!(cx.op(statement), Op::Source | Op::Defer) {
            cx.report(statement, "An import with a phase can only stay an ES module.");
        }
        let (source, span) = (cx.source(statement), cx.span(statement));
        let index = *self.by_specifier.entry(name_of(cx, source)).or_insert_with_key(|&name| {
            let specifier = cx.names.text(name).into();
            self.dependencies.push(Dependency { specifier, source, span, ..Dependency::default() });
            self.dependencies.len() - 1
        });
        let dependency = &mut self.dependencies[index];
        dependency.reexports_all |= cx.kind(statement) == Kind::ExportAllDeclaration;
        for index in 0..cx.specifiers_if_any(statement).len() {
            let specifier = cx.specifiers(statement)[index];
            let taken = match cx.kind(specifier) {
                Kind::ImportNamespaceSpecifier | Kind::ExportNamespaceSpecifier => Taken::Namespace,
                Kind::ImportSpecifier => Taken::Export(name_of(cx, cx.imported(specifier))),
                Kind::ExportSpecifier => Taken::Export(name_of(cx, cx.local(specifier))),
                _ => Taken::Export(names::DEFAULT),
            };
            match cx.exported_if_any(specifier).get() {
                Some(exported) => dependency.reexports.push((name_of(cx, exported), taken)),
                None => dependency.imports.push((cx.symbol(cx.local(specifier)), taken)),
            }
        }
    }

    /// `import { a } from "b"; export { a }` is `export { a } from "b"`.
    fn pass_on_exported_imports(&mut self) {
        self.exports.retain(|&(symbol, name)| {
            let origin = self.origins[symbol.index()];
            origin.inspect(|&(index, taken)| self.dependencies[index].reexports.push((name, taken))).is_none()
        });
    }

    /// For an imported variable: which of the dependencies it is from, and what of that it is.
    pub fn origin(&self, symbol: Symbol) -> Option<(usize, Taken)> {
        *self.origins.get(symbol.index())?
    }
}

/// The name that an identifier or string stands for in a specifier.
fn name_of(cx: &mut Context, node: NodeId) -> Name {
    if cx.kind(node) == Kind::StringLiteral { cx.intern_string(node) } else { cx.name(node) }
}
