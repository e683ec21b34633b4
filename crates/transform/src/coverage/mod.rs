//! Counts which statements, functions and branches run, with the maps and the counters of babel-plugin-istanbul.
//!
//! ```js
//! const sign = (n) => n < 0 ? -1 : 1;
//! // becomes
//! function cov_1x() { /* gives the maps and the counts */ }
//! cov_1x();
//! cov_1x().s[0]++;
//! const sign = (n) => {
//!   cov_1x().f[0]++;
//!   cov_1x().s[1]++;
//!   return n < 0 ? (cov_1x().b[0][0]++, -1) : (cov_1x().b[0][1]++, 1);
//! };
//! ```
//!
//! It is no pass of the pipeline. It runs before the pipeline, as a plugin does, on a tree that still has its types.

mod counters;
mod header;
mod hints;
mod maps;
mod survey;

use shinar_ast::{Name, Tree};

use crate::prelude::*;

/// What the plugin's options come to for one file.
#[derive(Clone, Debug, Default)]
pub struct CoverageOptions {
    /// The name of the file in reports.
    pub path: String,
    /// The property of the global object that holds the coverage of all files.
    pub variable: String,
    /// An expression for the global object.
    pub global_scope: String,
    /// Whether that expression is evaluated by `new Function`.
    pub is_scope_in_function: bool,
    pub ignored_methods: Vec<String>,
    /// The map that the source came with, as JSON.
    pub input_map: Option<String>,
}

/// The coverage of a file whose tree has been given its counters.
pub struct Coverage {
    options: CoverageOptions,
    /// The function that the counters call.
    function: Name,
    data: maps::Data,
    /// Whether the file has a variable `Function` at its top level. It is `None` until [`Coverage::declare`] has run.
    hides_function: Option<bool>,
    is_ignored: bool,
}

impl Coverage {
    /// Puts the counters in. The first `source_nodes` nodes of the arena are the source's own.
    ///
    /// It changes nothing and gives `None` where only istanbul itself can tell the result: if a plugin has written
    /// a hint or something that counts, or if the expression for the global object is not one.
    pub fn count(tree: &mut Tree, options: CoverageOptions, source_nodes: usize) -> Option<Self> {
        let hints = hints::Hints::of(tree).filter(|_| header::has_valid_scope(&options))?;
        let is_ignored = hints.ignores_file;
        let found = match is_ignored {
            true => survey::Survey::default(),
            false => survey::survey(tree, &hints, &options.ignored_methods, source_nodes)?,
        };
        let data = maps::Data::new(tree, &found, &options);
        let function = tree.names.intern(&header::function_name(&options.path));
        counters::insert(tree, &found, function);
        Some(Self { options, function, data, hides_function: None, is_ignored })
    }

    /// The maps and the counts, which are all 0, as JSON.
    pub fn json(&self) -> &str {
        &self.data.json
    }

    /// Declares the function that the counters call, ahead of the transforms. Only the first call counts.
    ///
    /// Its body stays empty until [`Coverage::finish`], so that no transform or plugin spends time on the maps.
    pub fn declare(&mut self, tree: &mut Tree) {
        if self.is_ignored || self.hides_function.is_some() {
            return;
        }
        self.hides_function = Some(header::declares_at_top(tree, "Function"));
        let (id, callee, body) = (tree.identifier(self.function), tree.identifier(self.function), tree.block(&[]));
        let (function, call) =
            (tree.add(FunctionDeclaration { id, params: List::EMPTY, body }), tree.call(callee, &[]));
        let call = tree.statement(call);
        tree.prepend(tree.root(), &[function, call]);
        // The counters may have been linked while their function was still a global.
        if tree.has_symbols() {
            tree.unlink_symbols();
        }
    }

    /// Writes that function out, once the tree is otherwise fit to print.
    pub fn finish(&self, tree: &mut Tree) {
        let Some(hides_function) = self.hides_function else { return };
        let text = header::text(tree.names.text(self.function), &self.options, &self.data, hides_function);
        let (raw, id) = (tree.names.add_literal(|all| all.push_str(&text)), tree.identifier(self.function));
        let header = tree.add(Verbatim { raw, id, elements: List::EMPTY });
        let is_empty_one =
            |node| tree.kind(node) == Kind::FunctionDeclaration && tree.name(tree.id(node)) == self.function;
        match tree.find_first(tree.root(), Features::FUNCTION_DECLARATION, is_empty_one) {
            Some(empty) => tree.replace(empty, header),
            // A plugin has taken it away.
            None => tree.prepend(tree.root(), &[header]),
        }
    }
}
