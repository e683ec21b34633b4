//! ```js
//! import { a } from "a"; export default a;
//! // becomes
//! define(["exports", "a"], function (_exports, _a) { "use strict"; /* as in CommonJS */ });
//! ```

use super::exports_object::{ExportsObject, with_interop};
use super::record::{Record, Taken};
use super::{dynamic_import, factory, module_id};
use crate::prelude::*;

/// A module as a function of its dependencies.
pub(super) struct Definition {
    pub record: Record,
    /// The strings that name the function's arguments.
    pub dependencies: Vec<NodeId>,
    pub factory: NodeId,
}

pub(super) fn run(cx: &mut Context) {
    let mut require = None;
    dynamic_import::lower(cx, |cx, specifier| {
        let require = *require.get_or_insert_with(|| cx.fresh_symbol("require"));
        load_later(cx, require, specifier)
    });
    let root = cx.root();
    let definition = if cx.op(root) == Op::Module {
        let Definition { dependencies, factory, .. } = define(cx, Transform::ModulesAmd, require);
        stmt!(cx, "define($id, [$dependencies], $factory);", id = module_id(cx), dependencies, factory)
    } else if let Some(require) = require {
        let (require, statements) =
            (cx.reference(require), [cx.take_imports(false), cx.statements(root).to_vec()].concat());
        stmt!(
            cx,
            "define($id, [\"require\"], $factory);",
            id = module_id(cx),
            factory = factory(cx, &[require], &statements)
        )
    } else {
        return;
    };
    cx.set_statements(root, &[definition]);
}

pub(super) fn define(cx: &mut Context, format: Transform, require: Option<Symbol>) -> Definition {
    let (root, imports) = (cx.root(), cx.take_imports(true));
    cx.prepend(root, &imports);
    cx.must_inline_helpers = true;
    cx.helpers.retain(|helper| !helper.is_imported);
    let (record, exports) = (Record::take(cx), cx.fresh_symbol("exports"));
    let object = ExportsObject::new(cx, &record, exports, format, |_| false);
    let mut statements = object.link(cx);

    let (mut dependencies, mut params) = (Vec::new(), Vec::new());
    for (name, symbol) in [("require", require), ("exports", record.has_exports.then_some(exports))] {
        dependencies.extend(symbol.map(|_| cx.string(name)));
        params.extend(symbol.map(|symbol| cx.reference(symbol)));
    }
    for (index, dependency) in record.dependencies.iter().enumerate() {
        let variable = object.handles[index].symbol;
        dependencies.push(dependency.source);
        params.push(cx.reference(variable));
        let module = cx.reference(variable);
        statements.extend(
            with_interop(cx, dependency.needed(), module)
                .map(|value| stmt!(cx, "$variable = $value;", variable, value)),
        );
        statements.extend(object.after_loading(cx, index));
    }
    statements.extend(cx.statements(root));
    let factory = factory(cx, &params, &statements);
    Definition { record, dependencies, factory }
}

fn load_later(cx: &mut Context, require: Symbol, specifier: NodeId) -> NodeId {
    let loaded = cx.fresh_symbol("loaded");
    let module = cx.reference(loaded);
    let namespace = with_interop(cx, std::iter::once(Taken::Namespace), module).unwrap_or(module);
    let load = |cx: &mut Context, source: NodeId| {
        expr!(
            cx,
            "new Promise(function (resolve, reject) { $require([$source], function ($loaded) { resolve($namespace); }, reject); })",
            require,
            source,
            loaded,
            namespace,
        )
    };
    if cx.kind(specifier) == Kind::StringLiteral {
        return load(cx, specifier);
    }
    dynamic_import::load_as_string(cx, specifier, load)
}
