//! Runtime helpers: the functions in `helpers/*.js`, put in the file or imported.
//!
//! A helper is one ES5 function, `_name` in `name.js`, that may call others. If its first line is
//! `// runtime: 7.1.5`, it has the contract of the helper of that name in `@babel/runtime` from that version on,
//! and either can serve. One without that line is ours alone, and is never imported.

use std::ops::Range;
use std::sync::OnceLock;

use shinar_ast::node::Verbatim;
use shinar_ast::{Kind, NodeId, Symbol, Tree};

use crate::context::Context;
use crate::template::{Template, parse_own_code};

/// Names and sources, sorted by name.
const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/helpers.rs"));

/// A helper that the file uses.
#[derive(Clone)]
pub(crate) struct UsedHelper {
    index: usize,
    pub symbol: Symbol,
    pub is_imported: bool,
}

/// A helper that has been made a statement. If it is taken out of the tree again, that statement serves the next time.
pub(crate) struct DeclaredHelper {
    index: usize,
    symbol: Symbol,
    pub declaration: NodeId,
}

/// A helper without its comments, ready to be put in any file.
pub(crate) struct Prepared {
    pub tree: Tree,
    /// Where its text names a helper, itself included, and the index of that helper.
    helper_uses: Vec<(Range<usize>, usize)>,
    globals: Vec<String>,
    /// The modules of core-js for the built-ins that it uses, once a file has asked for them.
    pub polyfills: OnceLock<Vec<usize>>,
}

fn prepared(index: usize, compact: bool) -> &'static Prepared {
    static CACHE: [[OnceLock<Prepared>; 2]; SOURCES.len()] = [const { [OnceLock::new(), OnceLock::new()] }; _];
    CACHE[index][usize::from(compact)].get_or_init(|| {
        let options = shinar_printer::Options { compact, drop_comments: true, ..Default::default() };
        let printed = shinar_printer::print(&parse_own_code(SOURCES[index].1), options).expect("it was parsed");
        let tree = parse_own_code(printed.code.trim());
        let own = tree.symbol(tree.id(tree.statements(tree.root())[0]));
        let is_free =
            |&node: &NodeId| tree.kind(node) == Kind::Identifier && [own, Symbol::GLOBAL].contains(&tree.symbol(node));
        let (helpers, globals): (Vec<_>, Vec<_>) =
            tree.all_nodes().filter(is_free).partition(|&node| tree.name_text(node).starts_with('_'));
        let mut globals: Vec<_> = globals.into_iter().map(|node| tree.name_text(node).to_owned()).collect();
        globals.sort();
        globals.dedup();
        let use_of = |node| (tree.span(node).range(), index_of(&tree.name_text(node)[1..]));
        let helper_uses = helpers.into_iter().map(use_of).collect();
        Prepared { tree, helper_uses, globals, polyfills: OnceLock::new() }
    })
}

fn index_of(name: &str) -> usize {
    SOURCES.binary_search_by_key(&name, |&(name, _)| name).unwrap_or_else(|_| panic!("no helper {name}"))
}

/// The first version of `@babel/runtime` that has this helper.
fn runtime_version(source: &str) -> Option<[u32; 3]> {
    let mut parts = source.lines().next()?.strip_prefix("// runtime: ")?.split('.').map(|part| part.parse().ok());
    Some([parts.next()??, parts.next()??, parts.next()??])
}

/// The helpers that have the contract of `@babel/runtime`'s, which plugins may ask for.
pub fn standard_helpers() -> impl Iterator<Item = &'static str> {
    SOURCES.iter().filter(|(_, source)| runtime_version(source).is_some()).map(|&(name, _)| name)
}

impl Context<'_> {
    /// An identifier for the helper of `helpers/name.js`.
    pub fn helper(&mut self, name: &str) -> NodeId {
        let symbol = self.helper_symbol(self.helper_index(name), !self.must_inline_helpers);
        self.reference(symbol)
    }

    /// Makes `variable`, which a plugin has got from `addHelper`, the helper `name`.
    pub fn provide_helper(&mut self, variable: &str, name: &str) {
        let variable = self.names.intern(variable);
        let symbol = self.helper_symbol(index_of(name), !self.must_inline_helpers);
        self.rename(symbol, variable);
        for identifier in self.scan(|kind, name| kind.is_variable() & (name == variable)) {
            self.set_symbol(identifier, symbol);
        }
    }

    /// A file uses few helpers, and each many times.
    fn helper_index(&self, name: &str) -> usize {
        let mut used = self.helpers.iter().map(|used| used.index);
        used.find(|&index| SOURCES[index].0 == name).unwrap_or_else(|| index_of(name))
    }

    fn helper_symbol(&mut self, index: usize, may_import: bool) -> Symbol {
        if let Some(used) = self.helpers.iter().find(|used| used.index == index) {
            return used.symbol;
        }
        let name = SOURCES[index].0;
        let has_it = |runtime: &&crate::Runtime| {
            may_import && runtime_version(SOURCES[index].1).is_some_and(|since| since <= runtime.version)
        };
        let runtime = self.options.runtime.as_ref().filter(has_it);
        let symbol = match runtime {
            Some(runtime) => self.import_function(&format!("{}{name}{}", runtime.prefix, runtime.suffix), name),
            None => self.declared(index).map(|helper| helper.symbol).unwrap_or_else(|| self.fresh_symbol(name)),
        };
        self.helpers.push(UsedHelper { index, symbol, is_imported: runtime.is_some() });
        symbol
    }

    /// The declarations of the helpers that are not imported, and of those that they use in turn.
    pub fn take_helpers(&mut self) -> Vec<NodeId> {
        let mut declarations = Vec::new();
        let mut next = 0;
        while let Some(&UsedHelper { index, symbol, is_imported }) = self.helpers.get(next) {
            next += 1;
            let earlier = self.declared(index).map(|helper| helper.declaration);
            if !is_imported && !earlier.is_some_and(|declaration| self.is_in_program(declaration)) {
                declarations.push(self.inline_helper(index, symbol));
            }
        }
        self.helpers.clear();
        declarations
    }

    /// The helpers whose code [`Context::take_helpers`] would put in the file.
    pub fn helpers_to_inline(&self) -> impl Iterator<Item = &'static Prepared> {
        let mut indexes: Vec<_> = self.helpers.iter().filter(|used| !used.is_imported).map(|used| used.index).collect();
        let mut next = 0;
        std::iter::from_fn(move || {
            let helper = prepared(*indexes.get(next)?, self.options.compact);
            next += 1;
            for &(_, index) in &helper.helper_uses {
                if !indexes.contains(&index) && self.helpers.iter().all(|used| used.index != index) {
                    indexes.push(index);
                }
            }
            Some(helper)
        })
    }

    /// Like [`Context::take_helpers`], but as syntax and not as text, for a pass that has to see their code.
    pub fn expand_helpers(&mut self) -> Vec<NodeId> {
        static TEMPLATES: [OnceLock<Box<Template>>; SOURCES.len()] = [const { OnceLock::new() }; _];
        let mut declarations = Vec::new();
        loop {
            let next = self.helpers.iter().filter(|used| !used.is_imported).nth(declarations.len());
            let Some(&UsedHelper { index, symbol, .. }) = next else { break };
            let template = TEMPLATES[index].get_or_init(|| Template::parse(SOURCES[index].1, &[]));
            let function = template.statements(self, &mut [])[0];
            let own = self.symbol(self.id(function));
            for identifier in self.find_all(function, shinar_ast::Features::ANY, |node| self.symbol_if_any(node) == own)
            {
                let reference = self.reference(symbol);
                self.replace(identifier, reference);
            }
            declarations.push(function);
        }
        self.helpers.retain(|used| used.is_imported);
        declarations
    }

    /// The function that the text of a declared helper spells, as nodes.
    pub fn parse_helper(&mut self, declaration: NodeId) -> NodeId {
        let own = parse_own_code(self.raw(declaration));
        self.copy_from(&own, own.statements(own.root())[0])
    }

    /// The variable and the name of each of the [`standard_helpers`] that has been declared.
    pub fn declared_standard_helpers(&self) -> impl Iterator<Item = (String, &'static str)> {
        let standard = self.declared_helpers.iter().filter(|it| runtime_version(SOURCES[it.index].1).is_some());
        standard.map(|it| (self.names.text(self.name(self.id(it.declaration))).into(), SOURCES[it.index].0))
    }

    fn declared(&self, index: usize) -> Option<&DeclaredHelper> {
        self.declared_helpers.iter().find(|helper| helper.index == index)
    }

    fn inline_helper(&mut self, index: usize, own: Symbol) -> NodeId {
        let helper = prepared(index, self.options.compact);
        let source = helper.tree.source_text();
        let mut uses = Vec::with_capacity(helper.globals.len() + helper.helper_uses.len());
        uses.extend(helper.globals.iter().map(|name| self.global(name)));
        // Nearly always, each helper has the name that the text has for it.
        let (mut text, mut copied) = (String::new(), 0);
        for (range, used) in &helper.helper_uses {
            let symbol = self.helper_symbol(*used, false);
            let name = self.names.text(self.binding(symbol).name);
            if name != &source[range.clone()] {
                text.extend([&source[copied..range.start], name]);
                copied = range.end;
            }
            uses.push(self.reference(symbol));
        }
        if let Some(earlier) = self.declared(index) {
            return earlier.declaration;
        }
        let raw = self.names.add_literal(|all| all.extend([&text, &source[copied..]]));
        let (id, elements) = (self.reference(own), self.list(&uses));
        let declaration = self.add(Verbatim { raw, id, elements });
        self.declared_helpers.push(DeclaredHelper { index, symbol: own, declaration });
        declaration
    }
}

#[cfg(test)]
mod tests {
    use shinar_ast::Features;

    use super::*;

    #[test]
    fn each_helper_is_one_es5_function_that_calls_only_helpers_that_exist() {
        let es5 = Features::ANY
            | Features::ENVIRONMENT
            | Features::JUMP
            | Features::VAR
            | Features::IN_OPERATOR
            | Features::NESTED_IN_OPERATOR
            | Features::FUNCTION
            | Features::FUNCTION_DECLARATION
            | Features::ANONYMOUS
            | Features::OBJECT
            | Features::LOOP
            | Features::REGEXP
            | Features::TYPEOF;
        for (index, (name, _)) in SOURCES.iter().enumerate() {
            // Preparing it panics if it calls a helper that does not exist.
            let tree = &prepared(index, false).tree;
            let &[function] = tree.statements(tree.root()) else { panic!("{name} is not one statement") };
            assert_eq!(tree.name_text(tree.id(function)), format!("_{name}"));
            assert_eq!(tree.features(function) - es5, Features::empty(), "{name}");
        }
    }
}
