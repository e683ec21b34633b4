//! Imports that transforms add. They wait in a list, and become `import` or `require` as the file needs.

use crate::prelude::*;

#[derive(Clone)]
pub(crate) struct Import {
    pub source: String,
    imported: Imported,
    /// `None` for a module that is only run.
    pub local: Option<Symbol>,
}

#[derive(Clone, PartialEq)]
enum Imported {
    Nothing,
    /// The default export of a module that, under `require`, is itself that value.
    Whole,
    Named(String),
}

impl Import {
    /// A line that stands for it in a trace, until it is put in the tree.
    pub fn preview(&self, cx: &Context) -> String {
        let local = self.local.map_or("", |symbol| cx.names.text(cx.binding(symbol).name));
        let source = shinar_ast::literal::quote(self.source.chars().map(u32::from));
        match (cx.stays_module(), &self.imported) {
            (true, Imported::Nothing) => format!("import {source};\n"),
            (true, Imported::Whole) => format!("import {local} from {source};\n"),
            (true, Imported::Named(name)) => format!("import {{ {name} as {local} }} from {source};\n"),
            (false, Imported::Nothing) => format!("require({source});\n"),
            (false, Imported::Whole) => format!("var {local} = require({source});\n"),
            (false, Imported::Named(name)) => format!("var {local} = require({source}).{name};\n"),
        }
    }
}

impl Context<'_> {
    /// The variable for the export `name` of a module.
    pub fn import_named(&mut self, source: &str, name: &str) -> Symbol {
        self.import(source, Imported::Named(name.into()), name)
    }

    /// The variable for a module that is one value, as those of `@babel/runtime` and core-js are.
    pub fn import_function(&mut self, source: &str, hint: &str) -> Symbol {
        self.import(source, Imported::Whole, hint)
    }

    /// Has a module run before the file's own imports.
    pub fn import_for_effect(&mut self, source: &str) {
        if self.effects.iter().all(|known| known != source) {
            self.effects.push(source.into());
            self.imports.push(Import { source: source.into(), imported: Imported::Nothing, local: None });
        }
    }

    fn import(&mut self, source: &str, imported: Imported, hint: &str) -> Symbol {
        let known = self.imports.iter().find(|import| import.source == source && import.imported == imported);
        known.and_then(|import| import.local).unwrap_or_else(|| {
            let local = self.fresh_symbol(hint);
            self.imports.push(Import { source: source.into(), imported, local: Some(local) });
            local
        })
    }

    /// The imports and helpers that the transforms have asked for, to go at the top of the module.
    pub fn take_prelude(&mut self) -> Vec<NodeId> {
        let helpers = self.take_helpers();
        let imports = self.take_imports(self.stays_module());
        [imports, helpers].concat()
    }

    fn stays_module(&self) -> bool {
        self.op(self.root()) == Op::Module && !crate::modules::is_converted(self)
    }

    /// Empties the list into statements: `import` declarations, or else calls of `require`. Polyfills come first.
    pub fn take_imports(&mut self, as_declarations: bool) -> Vec<NodeId> {
        let mut imports = std::mem::take(&mut self.imports);
        // The rest are in the order of their names, so that a package comes before the modules in it.
        imports.sort_by(|one, other| one.local.map(|_| &one.source).cmp(&other.local.map(|_| &other.source)));
        let statement = |Import { source, imported, local }| {
            let local = local.map(|symbol| self.reference(symbol));
            let name = match &imported {
                Imported::Named(name) => Some(self.identifier_name(name)),
                _ => None,
            };
            match (as_declarations, imported) {
                (true, Imported::Nothing) => {
                    let source = self.string(&source);
                    self.add(ImportDeclaration { specifiers: List::EMPTY, source, attributes: List::EMPTY })
                }
                (true, _) => {
                    let local = local.unwrap_or_default();
                    let specifier = match name {
                        Some(imported) => self.add(ImportSpecifier { imported, local }),
                        None => self.add(ImportDefaultSpecifier { local }),
                    };
                    let (specifiers, source) = (self.list(&[specifier]), self.string(&source));
                    self.add(ImportDeclaration { specifiers, source, attributes: List::EMPTY })
                }
                (false, Imported::Nothing) => stmt!(self, "require($source);", source),
                (false, Imported::Whole) => stmt!(self, "var $local = require($source);", local, source),
                (false, Imported::Named(_)) => stmt!(self, "var $local = require($source).$name;", local, source, name),
            }
        };
        imports.into_iter().map(statement).collect()
    }
}
