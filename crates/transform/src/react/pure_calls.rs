//! ```js
//! import { memo } from "react"; const A = memo(B);
//! // becomes
//! import { memo } from "react"; const A = /*#__PURE__*/memo(B);
//! ```

use shinar_ast::Name;

use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass { serves: &[Transform::ReactPureAnnotations], wants: Features::MODULE, needs_symbols: false, run };

/// The functions of a module whose calls have no effects.
fn pure_functions(module: &str) -> &'static [&'static str] {
    match module {
        "react" => &[
            "cloneElement",
            "createContext",
            "createElement",
            "createFactory",
            "createRef",
            "forwardRef",
            "isValidElement",
            "memo",
            "lazy",
        ],
        "react-dom" => &["createPortal"],
        _ => &[],
    }
}

fn run(cx: &mut Context) {
    // A variable, and the property of it that is such a function, unless it is one itself.
    let mut callees: Vec<(Name, Name)> = Vec::new();
    for &import in cx.statements(cx.root()).iter().filter(|&&statement| cx.kind(statement) == Kind::ImportDeclaration) {
        let functions = pure_functions(cx.raw(cx.source(import)).trim_matches(['"', '\'']));
        for &specifier in cx.specifiers(import).iter().filter(|_| !functions.is_empty()) {
            let local = cx.name(cx.local(specifier));
            match cx.name_text(cx.imported_if_any(specifier)) {
                "" | "default" => {
                    callees.extend(functions.iter().filter_map(|name| Some((local, cx.names.find(name)?))))
                }
                imported => callees.extend(functions.contains(&imported).then_some((local, Name::NONE))),
            }
        }
    }
    if callees.is_empty() {
        return;
    }
    let may_be_shadowed = callees.iter().any(|&(variable, _)| cx.names.declarations(variable) > 1);
    if may_be_shadowed {
        cx.link_symbols();
    }
    for call in cx.scan(|kind, _| kind == Kind::CallExpression) {
        let callee = cx.callee(call);
        let variable = if cx.kind(callee) == Kind::MemberExpression && !cx.has(callee, Flags::COMPUTED) {
            cx.object(callee)
        } else {
            callee
        };
        let is_import = !may_be_shadowed || cx.binding(cx.symbol_if_any(variable)).kind == BindingKind::Import;
        if is_import && callees.contains(&(cx.name_if_any(variable), cx.name(cx.property_if_any(callee)))) {
            cx.add_flags(call, Flags::PURE);
        }
    }
}
