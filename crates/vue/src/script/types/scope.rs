//! From the name of a type to its declarations, through type parameters, namespaces, imports and global files.

use std::cell::RefCell;
use std::rc::Rc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use shinar_ast::{Error, Flags, Kind, NodeId, Op};

use super::{MAX_LOOKUPS, Types, files};
use crate::script::code::{Code, Result};
use crate::script::imports::Import;

/// A piece of type syntax, and what the names in it mean.
#[derive(Clone)]
pub struct Type {
    pub code: Rc<Code>,
    pub node: NodeId,
    pub scope: Rc<Scope>,
}

impl Type {
    pub fn kind(&self) -> Kind {
        self.code.kind(self.node)
    }

    pub fn at(&self, node: NodeId) -> Self {
        Self { node, ..self.clone() }
    }

    pub fn each(&self, nodes: &[NodeId]) -> impl Iterator<Item = Self> {
        nodes.iter().map(|&node| self.at(node))
    }

    /// The type after a colon, or inside this one.
    pub fn annotation(&self) -> Self {
        self.past_colon(self.code.type_annotation(self.node))
    }

    /// The type of a property, or the type that a function or method returns.
    pub fn result(&self) -> Self {
        match self.kind() {
            Kind::TSPropertySignature => self.annotation(),
            _ => self.past_colon(self.code.return_type(self.node)),
        }
    }

    fn past_colon(&self, node: NodeId) -> Self {
        self.at(if self.code.kind(node) == Kind::TSTypeAnnotation { self.code.type_annotation(node) } else { node })
    }

    pub fn argument(&self, index: usize) -> Self {
        self.at(self.code.type_argument_list(self.node).get(index).copied().unwrap_or_default())
    }

    /// The name, dotted or not, that a reference, an `extends`, a `typeof` or an `import()` has.
    fn reference(&self) -> NodeId {
        let (code, node) = (&self.code, self.node);
        code.type_name_if_any(node).max(code.expression_if_any(node)).max(code.qualifier_if_any(node))
    }

    /// That name, if it has no dot.
    pub fn name(&self) -> &str {
        self.code.name_text_if_any(self.reference())
    }

    /// Whether `/* @vue-ignore */` stands before it. One before a union belongs to the first part.
    pub fn is_ignored(&self) -> bool {
        let (code, start) = (&self.code, self.code.span(self.node).start);
        let before = &code.comments[..code.comments.partition_point(|comment| comment.span.end <= start)];
        let mut adjacent = before.iter().rev().take_while(|comment| code.next_token(comment.span.end) == start);
        !matches!(self.kind(), Kind::TSUnionType | Kind::TSIntersectionType)
            && adjacent.any(|comment| comment.value(code.source_text()).contains("@vue-ignore"))
    }

    pub fn error(&self, message: &str) -> Error {
        self.code
            .error(self.node, format!("{message}: {}", self.code.text(self.node).lines().next().unwrap_or_default()))
    }

    /// This type, where a name stands for an argument.
    pub fn with_argument(&self, name: &str, argument: Self) -> Self {
        Self { scope: self.scope.inner(Names::Argument(name.into(), argument)), ..self.clone() }
    }

    /// This type, where the parameter of a mapped type stands for one key.
    pub fn with_key(&self, name: &str, key: &str) -> Self {
        Self { scope: self.scope.inner(Names::Key(name.into(), key.into())), ..self.clone() }
    }
}

enum Entry {
    Declaration(Rc<Code>, NodeId),
    /// What another file exports: its specifier, and the name there.
    Imported(CompactString, CompactString),
    /// An export of a local name.
    Alias(CompactString),
}

/// The names of a file or namespace. One name may have several declarations, which merge.
#[derive(Default)]
struct Table {
    locals: FxHashMap<CompactString, Vec<Entry>>,
    exports: FxHashMap<CompactString, Vec<Entry>>,
    /// The specifiers of `export * from`.
    stars: Vec<CompactString>,
    global_blocks: Vec<(Rc<Code>, NodeId)>,
    is_module: bool,
}

impl Table {
    fn add(&mut self, code: &Rc<Code>, statement: NodeId) {
        let spelling = |node| code.spelling(node).unwrap_or_default();
        let source = code.source_if_any(statement).get().map(spelling);
        let kind = code.kind(statement);
        self.is_module |= kind == Kind::ImportDeclaration || kind.is_export();
        match kind {
            Kind::ImportDeclaration => {
                for import in code.specifiers(statement).iter().map(|&specifier| Import::of(code, specifier, false)) {
                    self.locals.insert(import.local, vec![Entry::Imported(import.source, import.imported)]);
                }
            }
            Kind::ExportAllDeclaration => self.stars.extend(source),
            Kind::ExportNamedDeclaration => {
                for name in self.declare(code, code.declaration(statement)) {
                    self.exports.insert(name.clone(), vec![Entry::Alias(name)]);
                }
                for &specifier in code.specifiers(statement) {
                    let local = spelling(code.local(specifier));
                    let entry = if let Some(source) = &source {
                        Entry::Imported(source.clone(), local)
                    } else {
                        Entry::Alias(local)
                    };
                    self.exports.insert(spelling(code.exported(specifier)), vec![entry]);
                }
            }
            Kind::ExportDefaultDeclaration => {
                let declaration = code.declaration(statement);
                let name = self.declare(code, declaration).pop().or_else(|| code.spelling(declaration));
                self.exports.insert("default".into(), name.map(Entry::Alias).into_iter().collect());
            }
            Kind::TSModuleDeclaration if code.op(statement) == Op::Global => {
                self.global_blocks.push((code.clone(), statement));
                for &inner in code.statements(code.body(statement)) {
                    self.declare(
                        code,
                        if code.kind(inner) == Kind::ExportNamedDeclaration { code.declaration(inner) } else { inner },
                    );
                }
            }
            _ => drop(self.declare(code, statement)),
        }
    }

    /// Gives the names that it declared.
    fn declare(&mut self, code: &Rc<Code>, statement: NodeId) -> Vec<CompactString> {
        use Kind::*;
        let declarations = match code.kind(statement) {
            TSInterfaceDeclaration | TSTypeAliasDeclaration | TSEnumDeclaration | TSModuleDeclaration => &[statement],
            ClassDeclaration | TSDeclareFunction => &[statement],
            VariableDeclaration if code.has(statement, Flags::DECLARE) => code.declarations(statement),
            _ => &[],
        };
        let declare = |&node: &NodeId| {
            let name = code.spelling(code.id(node))?;
            self.locals.entry(name.clone()).or_default().push(Entry::Declaration(code.clone(), node));
            Some(name)
        };
        declarations.iter().filter_map(declare).collect()
    }

    fn of_namespaces<'a>(namespaces: impl Iterator<Item = (&'a Rc<Code>, NodeId)>) -> Self {
        let mut table = Self::default();
        for (code, namespace) in namespaces {
            let body = code.body(namespace);
            let statements = if code.kind(body) == Kind::TSModuleBlock { code.statements(body) } else { &[body] };
            statements.iter().for_each(|&statement| table.add(code, statement));
        }
        table
    }
}

pub struct File {
    path: Rc<str>,
    table: Table,
    /// Which `export *` a name was found behind.
    pub providers: RefCell<FxHashMap<CompactString, usize>>,
}

impl File {
    pub fn new(path: Rc<str>, codes: impl Iterator<Item = Rc<Code>>) -> Self {
        let mut table = Table::default();
        codes.for_each(|code| code.body_statements().iter().for_each(|&statement| table.add(&code, statement)));
        Self { path, table, providers: RefCell::default() }
    }
}

enum Names {
    File,
    Namespace(Table),
    Argument(CompactString, Type),
    Key(CompactString, CompactString),
}

pub struct Scope {
    file: Rc<File>,
    names: Names,
    parent: Option<Rc<Scope>>,
}

impl Scope {
    pub fn of_file(file: Rc<File>) -> Rc<Self> {
        Rc::new(Self { file, names: Names::File, parent: None })
    }

    fn inner(self: &Rc<Self>, names: Names) -> Rc<Self> {
        Rc::new(Self { file: self.file.clone(), names, parent: Some(self.clone()) })
    }

    fn table(&self) -> &Table {
        if let Names::Namespace(table) = &self.names { table } else { &self.file.table }
    }

    /// The innermost type parameter of this name.
    fn parameter(&self, name: &str) -> Option<&Names> {
        let (Names::Argument(parameter, _) | Names::Key(parameter, _)) = &self.names else { return None };
        if parameter == name { Some(&self.names) } else { self.parent.as_ref()?.parameter(name) }
    }

    /// What a type parameter stands for.
    pub fn argument(&self, name: &str) -> Option<&Type> {
        if let Names::Argument(_, argument) = self.parameter(name)? { Some(argument) } else { None }
    }

    /// What the parameter of a mapped type stands for.
    pub fn key(&self, name: &str) -> Option<&str> {
        if let Names::Key(_, key) = self.parameter(name)? { Some(key) } else { None }
    }

    /// Whether the file, or a namespace around this place, declares a name itself.
    pub fn declares(&self, name: &str) -> bool {
        let is_here = matches!(self.table().locals.get(name).map(Vec::as_slice), Some([Entry::Declaration(..), ..]));
        is_here || self.parent.as_ref().is_some_and(|parent| parent.declares(name))
    }

    /// Whether a name is imported from Vue, and under what name.
    pub fn vue_name(&self, name: &str) -> Option<&str> {
        let is_vue =
            |source: &str| matches!(source, "vue" | "@vue/reactivity" | "@vue/runtime-core" | "@vue/runtime-dom");
        match self.file.table.locals.get(name)?.first()? {
            Entry::Imported(source, imported) if is_vue(source) && self.parameter(name).is_none() => Some(imported),
            _ => None,
        }
    }
}

/// One search for a name. TypeScript keeps types, values and namespaces apart.
struct Search<'a> {
    reference: &'a Type,
    accepts: fn(Kind) -> bool,
    /// The files and names that have been tried. Re-exports may form a circle.
    open: Vec<(Rc<str>, String)>,
}

impl Types<'_> {
    /// What a reference means: the type of an alias or variable, or else each declaration. Empty if the name is unknown.
    pub(super) fn resolve(&self, reference: &Type) -> Result<Vec<Type>> {
        self.resolve_to(reference, true)
    }

    /// For keys and elements, Vue does not look into an alias that has type parameters.
    pub(super) fn resolve_plain(&self, reference: &Type) -> Result<Option<Type>> {
        Ok(self.resolve_to(reference, false)?.into_iter().next())
    }

    fn resolve_to(&self, reference: &Type, takes_generics: bool) -> Result<Vec<Type>> {
        let accepts: fn(Kind) -> bool = match reference.kind() {
            Kind::TSTypeQuery => |kind| matches!(kind, Kind::VariableDeclarator | Kind::TSDeclareFunction),
            _ => |kind| !matches!(kind, Kind::VariableDeclarator | Kind::TSDeclareFunction | Kind::TSModuleDeclaration),
        };
        self.lookups.set(self.lookups.get() + 1);
        if self.lookups.get() > MAX_LOOKUPS {
            return Err(reference.error("This type is circular, or too complex"));
        }
        if let Some(argument) =
            reference.scope.argument(reference.name()).filter(|_| reference.kind() == Kind::TSTypeReference)
        {
            return Ok(vec![argument.clone()]);
        }
        let found = self.find(reference.reference(), &mut Search { reference, accepts, open: Vec::new() })?;
        let is_left = |found: &Type| !takes_generics && !found.code.type_argument_list(found.node).is_empty();
        Ok(found.into_iter().map(|found| if is_left(&found) { found } else { instantiate(found, reference) }).collect())
    }

    fn find(&self, name: NodeId, search: &mut Search) -> Result<Vec<Type>> {
        let Type { code, node, scope } = search.reference;
        if code.kind(name) == Kind::TSQualifiedName {
            let accepts = |kind| kind == Kind::TSModuleDeclaration;
            let namespaces = self.find(code.left(name), &mut Search { accepts, open: Vec::new(), ..*search })?;
            let Some(first) = namespaces.first() else { return Ok(Vec::new()) };
            let table = Table::of_namespaces(namespaces.iter().map(|namespace| (&namespace.code, namespace.node)));
            return self.in_namespace(
                &first.scope.inner(Names::Namespace(table)),
                code.name_text(code.right(name)),
                search,
            );
        }
        let name = code.name_text(name);
        if code.kind(*node) == Kind::TSImportType {
            let argument = code.argument(*node);
            let specifier = code.spelling(code.literal(argument).get().unwrap_or(argument)).unwrap_or_default();
            return self.imported(scope, &specifier, name, search);
        }
        let scopes = std::iter::successors(Some(scope), |scope| scope.parent.as_ref());
        for scope in scopes.filter(|scope| matches!(scope.names, Names::File | Names::Namespace(_))) {
            let found = self.entries(scope, scope.table().locals.get(name), search)?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        self.global(name, search)
    }

    fn global(&self, name: &str, search: &mut Search) -> Result<Vec<Type>> {
        let mut found = Vec::new();
        for path in self.options.global_type_files {
            let scope = self.open(path)?;
            if !scope.file.table.is_module {
                found.extend(self.in_namespace(&scope, name, search)?);
            }
            let blocks = scope.file.table.global_blocks.iter().map(|(code, node)| (code, *node));
            found.extend(self.in_namespace(
                &scope.inner(Names::Namespace(Table::of_namespaces(blocks))),
                name,
                search,
            )?);
        }
        Ok(found)
    }

    fn in_namespace(&self, scope: &Rc<Scope>, name: &str, search: &mut Search) -> Result<Vec<Type>> {
        match scope.table().locals.get(name) {
            None => self.exported(scope, name, search),
            entries => self.entries(scope, entries, search),
        }
    }

    fn entries(&self, scope: &Rc<Scope>, entries: Option<&Vec<Entry>>, search: &mut Search) -> Result<Vec<Type>> {
        let mut found = Vec::new();
        for entry in entries.into_iter().flatten() {
            match entry {
                Entry::Declaration(code, node) if (search.accepts)(code.kind(*node)) => {
                    found.push(Type { code: code.clone(), node: *node, scope: scope.clone() });
                }
                Entry::Declaration(..) => {}
                Entry::Imported(specifier, name) => found.extend(self.imported(scope, specifier, name, search)?),
                Entry::Alias(name) => {
                    let declared = scope.table().locals.get(name).filter(|it| !matches!(it[..], [Entry::Imported(..)]));
                    found.extend(self.entries(scope, declared, search)?);
                }
            }
        }
        Ok(found)
    }

    fn imported(&self, scope: &Scope, specifier: &str, name: &str, search: &mut Search) -> Result<Vec<Type>> {
        let Some(scope) = self.open_import(scope, specifier, name, search)? else { return Ok(Vec::new()) };
        match scope.table().locals.get(name) {
            // Vue follows an import that a file exports again only if it keeps its name, and not through `export *`.
            Some(entries) if matches!(entries[..], [Entry::Imported(..)]) => {
                self.entries(&scope, Some(entries), search)
            }
            _ => self.exported(&scope, name, search),
        }
    }

    /// Gives `None` if the search has looked for this name in that file before.
    fn open_import(
        &self,
        scope: &Scope,
        specifier: &str,
        name: &str,
        search: &mut Search,
    ) -> Result<Option<Rc<Scope>>> {
        let missing =
            || search.reference.error(&format!("Cannot find \"{specifier}\", which is imported for the type"));
        let may_read = |path: &Rc<str>| self.options.readable.is_none_or(|allows| allows(path));
        let step = (files::locate(&scope.file.path, specifier).filter(may_read).ok_or_else(missing)?, name.to_owned());
        if search.open.contains(&step) {
            return Ok(None);
        }
        let scope = self.open(&step.0)?;
        search.open.push(step);
        Ok(Some(scope))
    }

    fn exported(&self, scope: &Rc<Scope>, name: &str, search: &mut Search) -> Result<Vec<Type>> {
        let table = scope.table();
        if let entries @ Some(_) = table.exports.get(name) {
            return self.entries(scope, entries, search);
        }
        let known = scope.file.providers.borrow().get(name).copied().filter(|&index| index < table.stars.len());
        let mut fault = None;
        for index in known.into_iter().chain(0..table.stars.len()) {
            let behind = self.open_import(scope, &table.stars[index], name, search);
            match behind.and_then(|behind| behind.map_or(Ok(Vec::new()), |behind| self.exported(&behind, name, search)))
            {
                Ok(found) if found.is_empty() => {}
                Ok(found) => {
                    if known != Some(index) {
                        scope.file.providers.borrow_mut().insert(name.into(), index);
                    }
                    return Ok(found);
                }
                Err(error) => fault = Some(error),
            }
        }
        fault.map_or(Ok(Vec::new()), Err)
    }

    fn open(&self, path: &str) -> Result<Rc<Scope>> {
        let file = files::load(path, self.options.syntax)?;
        let mut dependencies = self.dependencies.borrow_mut();
        if !dependencies.iter().any(|known| Rc::ptr_eq(known, &file.path)) {
            dependencies.push(file.path.clone());
        }
        Ok(Scope::of_file(file))
    }
}

/// Gives the parameters of a declaration the arguments of a reference, or else their defaults.
fn instantiate(mut declaration: Type, reference: &Type) -> Type {
    let code = declaration.code.clone();
    for (index, &parameter) in code.type_argument_list(declaration.node).iter().enumerate() {
        let given = reference.argument(index);
        let argument = if given.node.is_some() { given } else { declaration.at(code.default_type(parameter)) };
        declaration = declaration.with_argument(code.name_text(parameter), argument);
    }
    match declaration.kind() {
        Kind::TSTypeAliasDeclaration => declaration.annotation(),
        Kind::VariableDeclarator => declaration.at(code.id(declaration.node)).annotation(),
        _ => declaration,
    }
}
