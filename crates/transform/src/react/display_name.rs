//! ```js
//! const A = createReactClass({});
//! // becomes
//! const A = createReactClass({ displayName: "A" });
//! ```

use std::path::Path;

use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass { serves: &[Transform::ReactDisplayName], wants: Features::OBJECT, needs_symbols: false, run };

fn run(cx: &mut Context) {
    if cx.names.find("createReactClass").is_none() && cx.names.find("createClass").is_none() {
        return;
    }
    cx.on_exit(Features::OBJECT, |cx, call| {
        let (&[spec], true) = (cx.arguments_if_any(call), creates_class(cx, call)) else { return };
        let is_named = |&property: &NodeId| cx.static_key(property).is_some_and(|key| key == *"displayName");
        if cx.kind(spec) != Kind::ObjectExpression || cx.properties(spec).iter().any(is_named) {
            return;
        }
        if let Some(name) = name_of(cx, call) {
            let name = cx.string(&name);
            let properties = [&[cx.named_property("displayName", name)], cx.properties(spec)].concat();
            cx.set_properties(spec, &properties);
        }
    });
}

fn creates_class(cx: &Context, call: NodeId) -> bool {
    let callee = cx.callee_if_any(call);
    let is_of_react = cx.name_text(cx.object_if_any(callee)) == "React"
        && cx.static_key(callee).is_some_and(|key| key == *"createClass");
    cx.kind(call) == Kind::CallExpression && (is_of_react || cx.name_text(callee) == "createReactClass")
}

/// The name of what the class is assigned to, or of the file that exports it.
fn name_of(cx: &Context, call: NodeId) -> Option<String> {
    if cx.kind(cx.parent(call)) == Kind::ExportDefaultDeclaration {
        let path = cx.file.path.unwrap_or(Path::new("unknown"));
        let name = path.file_stem().filter(|&stem| stem != "index").or_else(|| path.parent()?.file_name())?;
        return Some(name.to_string_lossy().into_owned());
    }
    let target = cx.ancestors(call).find_map(|node| match cx.kind(node) {
        Kind::AssignmentExpression => Some(cx.left(node)),
        Kind::ObjectProperty => Some(cx.key(node)),
        Kind::VariableDeclarator => Some(cx.id(node)),
        kind => kind.is_statement().then_some(NodeId::NONE),
    })?;
    Some(cx.name_text(cx.property_if_any(target).get().unwrap_or(target)).to_owned()).filter(|name| !name.is_empty())
}
