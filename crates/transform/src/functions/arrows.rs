//! ```js
//! var f = a => a + this.b;
//! // becomes
//! var _this = this;
//! var f = function (a) { return a + _this.b; };
//! ```

use super::environment::Environments;
use crate::prelude::*;

/// Replaces the arrow that the walker is at with a function.
pub(super) fn lower(cx: &mut Context, arrow: NodeId, environments: &mut Environments) {
    let body = cx.ensure_block_body(arrow);
    let is_checked = cx.options.lowering.checks_new_arrows;
    let check = is_checked.then(|| {
        let statement = stmt!(cx, "_newArrowCheck(this);");
        cx.prepend(body, &[statement]);
        cx.expression(statement)
    });
    environments.capture(cx, arrow, Features::ENVIRONMENT);

    let params = cx.params(arrow).to_vec();
    let params = cx.list(&params);
    let flags = cx.flags(arrow) & Flags::ASYNC;
    let mut function =
        cx.tree.add_at(cx.span(arrow), FunctionExpression { id: NodeId::NONE, params, body }.flags(flags));
    for field in [Field::TypeParameters, Field::ReturnType] {
        let annotation = cx.child(arrow, field);
        cx.set_child(function, field, annotation);
    }
    if let Some(check) = check {
        // Only `new` gives a bound function another `this`.
        let (own, outer) = (cx.this(), cx.arguments(check)[0]);
        cx.set_arguments(check, &[own, outer]);
        let this = cx.duplicate(outer);
        function = expr!(cx, "$function.bind($this)", function, this);
    }
    cx.replace(arrow, function);
}
