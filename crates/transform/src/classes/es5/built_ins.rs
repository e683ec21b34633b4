//! The classes of the engine, whose constructors cannot be called on an object that exists.

use super::assumes;
use crate::prelude::*;

/// The heritage, in a form that a constructor can call without `Reflect.construct`.
pub(super) fn make_callable(cx: &mut Context, heritage: NodeId) -> NodeId {
    let name = cx.name_text_if_any(heritage);
    // The helper returns any other function unchanged, so the lists of names only keep it out of files that cannot need it.
    let may_be_built_in = cx.symbol_if_any(heritage) == Symbol::GLOBAL
        && (assumes(cx, Assumptions::SUPER_IS_CALLABLE_CONSTRUCTOR) || is_standard(name) || is_of_browser(name));
    if !may_be_built_in {
        return heritage;
    }
    let wrapped = expr!(cx, "_wrapNativeSuper($heritage)", heritage);
    cx.annotate(wrapped, Flags::PURE);
    wrapped
}

/// Whether ECMAScript has a global of this name, or one much like it.
pub(super) fn is_standard(name: &str) -> bool {
    const NAMES: &[&str] = &[
        "ArrayBuffer",
        "Boolean",
        "DataView",
        "Date",
        "Function",
        "Iterator",
        "Map",
        "Math",
        "Number",
        "Object",
        "Promise",
        "Proxy",
        "Reflect",
        "RegExp",
        "Set",
        "SharedArrayBuffer",
        "String",
        "Symbol",
        "WeakMap",
        "WeakRef",
        "WeakSet",
    ];
    NAMES.contains(&name) || name.ends_with("Error") || name.ends_with("Array")
}

fn is_of_browser(name: &str) -> bool {
    const NAMES: &[&str] = &["Audio", "Blob", "File", "FormData", "Image", "WebSocket", "Worker", "XMLHttpRequest"];
    const ENDINGS: &[&str] = &["Element", "Event", "EventTarget", "Exception", "Node", "Observer", "Reader"];
    NAMES.contains(&name) || ENDINGS.iter().any(|ending| name.ends_with(ending))
}
