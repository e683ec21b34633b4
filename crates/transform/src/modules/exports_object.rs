//! What CommonJS, AMD and UMD share: a module is an object, whose properties are its exports.
//!
//! The statements have the forms that Node and bundlers recognise when they look for a CommonJS module's exports.

use shinar_ast::Name;

use super::bindings::{self, Exported};
use super::record::{Dependency, Record, Taken};
use super::{Interop, property};
use crate::prelude::*;

/// How the code gets at a dependency's object.
#[derive(Clone, Copy)]
pub(super) struct Handle {
    pub symbol: Symbol,
    /// The variable is a function that loads the module.
    pub is_lazy: bool,
}

pub(super) struct ExportsObject<'a> {
    record: &'a Record,
    /// The module's own object: a parameter, or `Symbol::GLOBAL` for the `exports` of CommonJS.
    own: Symbol,
    format: Transform,
    pub handles: Vec<Handle>,
    /// The variable that lists the module's own names, which `export *` must not overwrite.
    own_names: Option<Symbol>,
}

fn own_object(cx: &mut Context, own: Symbol) -> NodeId {
    if own == Symbol::GLOBAL { cx.global("exports") } else { cx.reference(own) }
}

impl<'a> ExportsObject<'a> {
    pub fn new(
        cx: &mut Context,
        record: &'a Record,
        own: Symbol,
        format: Transform,
        is_lazy: impl Fn(&Dependency) -> bool,
    ) -> Self {
        let handle = |dependency: &Dependency| {
            let is_lazy = is_lazy(dependency);
            // A namespace import is the object itself. It can serve the other imports too, unless something may hide it.
            let is_in_sight =
                |symbol| dependency.taken().count() == 1 || cx.names.declarations(cx.binding(symbol).name) <= 1;
            let namespace = dependency
                .imports
                .iter()
                .find(|&&(symbol, taken)| taken == Taken::Namespace && !is_lazy && is_in_sight(symbol));
            Handle {
                symbol: namespace.map_or_else(|| cx.fresh_symbol(dependency.hint()), |&(symbol, _)| symbol),
                is_lazy,
            }
        };
        let handles = record.dependencies.iter().map(handle).collect();
        let has_both = record.dependencies.iter().any(|other| other.reexports_all)
            && record.exported_names().any(|name| name != names::DEFAULT);
        Self { record, own, format, handles, own_names: has_both.then(|| cx.fresh_symbol("exportNames")) }
    }

    /// Makes the code use the objects, and gives the statements that come before any dependency is loaded.
    pub fn link(&self, cx: &mut Context) -> Vec<NodeId> {
        if let Some(first) = super::first_await(cx, cx.root()) {
            cx.report(first, "`await` at the top level only works in an ES module or SystemJS. Set `modules: false`, or move it into a function.");
        }
        if self.exports(cx, "__esModule") {
            cx.report(cx.root(), "`__esModule` cannot be exported, as it marks the compiled module.");
        }
        self.link_imports(cx);
        let publish = |cx: &mut Context, name, value| {
            let object = own_object(cx, self.own);
            let target = property(cx, object, name);
            cx.assign(target, value)
        };
        let hoisted = Exported::new(self.record, &publish).publish_writes(cx, &self.record.identifiers);

        let mut statements = Vec::new();
        if self.record.has_exports && !cx.options.modules.omit_es_module_flag {
            let exports = own_object(cx, self.own);
            statements.push(match cx.assumes(self.format, Assumptions::ENUMERABLE_MODULE_META) {
                true => stmt!(cx, "$exports.__esModule = true;", exports),
                false => stmt!(cx, "Object.defineProperty($exports, \"__esModule\", { value: true });", exports),
            });
        }
        if let Some(own_names) = self.own_names {
            let entry = |name| {
                let (key, value) = (cx.string_of_name(name), cx.boolean(true));
                cx.add(ObjectProperty { key, value })
            };
            let entries: Vec<_> =
                self.record.exported_names().filter(|&name| name != names::DEFAULT).map(entry).collect();
            statements.push(stmt!(cx, "var $own_names = { $entries };", own_names, entries));
        }
        if self.exports(cx, "__proto__") {
            // Until it is an own property, an assignment would set the prototype.
            statements.push(stmt!(
                cx,
                "Object.defineProperty($exports, \"__proto__\", { configurable: true, enumerable: true, writable: true });",
                exports = own_object(cx, self.own)
            ));
        }
        statements.extend(self.announce(cx, publish));
        statements.extend(hoisted);
        for (index, dependency) in self.record.dependencies.iter().enumerate() {
            for &(name, taken) in
                dependency.reexports.iter().filter(|&&(_, taken)| self.is_live(cx, index, taken)).collect::<Vec<_>>()
            {
                let (exports, key, value) =
                    (own_object(cx, self.own), cx.string_of_name(name), self.read(cx, index, taken));
                statements.push(stmt!(
                    cx,
                    "Object.defineProperty($exports, $key, { enumerable: true, get: function () { return $value; } });",
                    exports,
                    key,
                    value
                ));
            }
        }
        statements
    }

    fn exports(&self, cx: &Context, text: &str) -> bool {
        cx.names.find(text).is_some_and(|wanted| self.record.exported_names().any(|name| name == wanted))
    }

    /// Gives the object its keys at once, so that a module in a cycle finds them. It is `a = b = void 0`, in short chains.
    fn announce(&self, cx: &mut Context, publish: impl Fn(&mut Context, Name, NodeId) -> NodeId) -> Vec<NodeId> {
        if cx.assumes(self.format, Assumptions::NO_INCOMPLETE_NS_IMPORT_DETECTION) {
            return Vec::new();
        }
        let is_hoisted = |symbol| cx.kind(cx.parent(cx.binding(symbol).declaration)) == Kind::FunctionDeclaration;
        let mut names: Vec<_> =
            self.record.exports.iter().filter(|&&(symbol, _)| !is_hoisted(symbol)).map(|&(_, name)| name).collect();
        for (index, dependency) in self.record.dependencies.iter().enumerate() {
            names.extend(
                dependency
                    .reexports
                    .iter()
                    .filter(|&&(_, taken)| !self.is_live(cx, index, taken))
                    .map(|&(name, _)| name),
            );
        }
        names.sort_by(|&one, &other| cx.names.text(one).cmp(cx.names.text(other)));
        let chain = |names: &[Name]| {
            let undefined = cx.undefined();
            let chain = names.iter().fold(undefined, |value, &name| publish(cx, name, value));
            cx.statement(chain)
        };
        names.chunks(100).map(chain).collect()
    }

    /// Whether a re-export needs a getter.
    fn is_live(&self, cx: &Context, index: usize, taken: Taken) -> bool {
        self.handles[index].is_lazy
            || taken != Taken::Namespace && !cx.assumes(self.format, Assumptions::CONSTANT_REEXPORTS)
    }

    fn link_imports(&self, cx: &mut Context) {
        let mut texts = bindings::PatchTexts::default();
        for &identifier in &self.record.identifiers {
            let symbol = cx.symbol(identifier);
            let Some((index, taken)) = self.record.origin(symbol) else { continue };
            if cx.binding(symbol).is_reassigned && is_declared_again(cx, identifier) {
                continue;
            }
            if cx.is_assignment_target(identifier) {
                let current = self.read(cx, index, taken);
                bindings::forbid_write(cx, identifier, current);
            } else if symbol != self.handles[index].symbol {
                let value = self.read(cx, index, taken);
                if !bindings::patch_read(cx, identifier, value, &mut texts) {
                    bindings::replace_read(cx, identifier, value);
                }
            }
        }
    }

    fn read(&self, cx: &mut Context, index: usize, taken: Taken) -> NodeId {
        let Handle { symbol, is_lazy } = self.handles[index];
        let mut object = cx.reference(symbol);
        if is_lazy {
            object = cx.call(object, &[]);
        }
        let is_whole = || {
            cx.options.modules.interop == Interop::Node
                && !self.record.dependencies[index].taken().any(|taken| taken == Taken::Namespace)
        };
        match taken {
            Taken::Export(names::DEFAULT) if is_whole() => object,
            Taken::Export(name) => property(cx, object, name),
            Taken::Namespace => object,
        }
    }

    /// The statements that follow the loading of a dependency.
    pub fn after_loading(&self, cx: &mut Context, index: usize) -> Vec<NodeId> {
        let dependency = &self.record.dependencies[index];
        let mut statements = Vec::new();
        for &(name, taken) in &dependency.reexports {
            if !self.is_live(cx, index, taken) {
                let object = own_object(cx, self.own);
                statements.push(stmt!(
                    cx,
                    "$target = $value;",
                    target = property(cx, object, name),
                    value = self.read(cx, index, taken)
                ));
            }
        }
        if dependency.reexports_all {
            statements.push(self.reexport_all(cx, index));
        }
        statements
    }

    fn reexport_all(&self, cx: &mut Context, index: usize) -> NodeId {
        let (key, exports, other) =
            (cx.fresh_symbol("key"), own_object(cx, self.own), self.read(cx, index, Taken::Namespace));
        let (exports_again, other_again) = (cx.duplicate(exports), cx.duplicate(other));
        let skip_own = self
            .own_names
            .map(|names| stmt!(cx, "if (Object.prototype.hasOwnProperty.call($names, $key)) return;", names, key));
        let define = match cx.assumes(self.format, Assumptions::CONSTANT_REEXPORTS) {
            true => stmt!(cx, "$exports[$key] = $other[$key];", exports = exports_again, key, other = other_again),
            false => stmt!(
                cx,
                "Object.defineProperty($exports, $key, { enumerable: true, get: function () { return $other[$key]; } });",
                exports = exports_again,
                key,
                other = other_again,
            ),
        };
        stmt!(
            cx,
            r#"Object.keys($other).forEach(function ($key) {
                if ($key === "default" || $key === "__esModule") return;
                $skip_own;
                if ($key in $exports && $exports[$key] === $other[$key]) return;
                $define;
            });"#,
            other,
            key,
            skip_own,
            exports,
            define,
        )
    }
}

/// What makes a module that may be CommonJS look like an ES module, as far as it is used. `None` if nothing is needed.
pub(super) fn with_interop(cx: &mut Context, mut taken: impl Iterator<Item = Taken>, module: NodeId) -> Option<NodeId> {
    let (mut has_default, mut has_named) = (false, false);
    let has_namespace = taken.any(|taken| {
        *if taken == Taken::Export(names::DEFAULT) { &mut has_default } else { &mut has_named } = true;
        taken == Taken::Namespace
    });
    Some(match cx.options.modules.interop {
        Interop::Node if has_namespace => expr!(cx, "_interopRequireWildcard($module, true)", module),
        Interop::Babel if has_namespace || has_default && has_named => {
            expr!(cx, "_interopRequireWildcard($module)", module)
        }
        Interop::Babel if has_default => expr!(cx, "_interopRequireDefault($module)", module),
        _ => return None,
    })
}

/// A plugin may declare a variable with the name of an import. As in Babel, the uses of that name still mean the import.
fn is_declared_again(cx: &Context, identifier: NodeId) -> bool {
    let statement = cx.ancestors(identifier).find(|&node| cx.kind(node).is_statement());
    statement.is_some_and(|statement| cx.bound_identifiers(statement).contains(&identifier))
}
