//! How a state machine talks to the runtime of generators.

use crate::prelude::*;

/// Our helper has the protocol of `@babel/runtime` 7.27. Every earlier version has only the one of `regenerator-runtime`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Protocol {
    Current,
    Classic,
}

impl Protocol {
    pub fn of(cx: &Context) -> Self {
        let is_old = cx.options.runtime.as_ref().is_some_and(|runtime| runtime.version < [7, 27, 0]);
        if is_old && !cx.must_inline_helpers { Self::Classic } else { Self::Current }
    }

    fn pick(self, current: &'static str, classic: &'static str) -> &'static str {
        if self == Self::Current { current } else { classic }
    }

    fn call_runtime(self, cx: &mut Context, method: &str, arguments: &[NodeId]) -> NodeId {
        let runtime = match &cx.options.runtime {
            Some(runtime) if self == Self::Classic => {
                let package = runtime.prefix.split("/helpers/").next().unwrap_or_default();
                let symbol = cx.import_function(
                    &format!("{package}/regenerator{}", if runtime.suffix.is_empty() { "" } else { "/index.js" }),
                    "regeneratorRuntime",
                );
                cx.reference(symbol)
            }
            _ => expr!(cx, "_regenerator()"),
        };
        let callee = cx.member(runtime, method);
        cx.call(callee, arguments)
    }

    pub fn mark(self, cx: &mut Context, function: NodeId) -> NodeId {
        let call = self.call_runtime(cx, self.pick("m", "mark"), &[function]);
        cx.annotate(call, Flags::PURE);
        call
    }

    pub fn wrap(self, cx: &mut Context, arguments: &[NodeId]) -> NodeId {
        self.call_runtime(cx, self.pick("w", "wrap"), arguments)
    }

    /// A function that gives the next key of `object` each time.
    pub fn keys(self, cx: &mut Context, object: NodeId) -> NodeId {
        if self == Self::Current {
            expr!(cx, "_regeneratorKeys($object)", object)
        } else {
            self.call_runtime(cx, "keys", &[object])
        }
    }
}

/// The parameter of a state machine.
#[derive(Clone, Copy)]
pub(super) struct MachineContext {
    pub protocol: Protocol,
    pub symbol: Symbol,
}

impl MachineContext {
    fn field(self, cx: &mut Context, current: &'static str, classic: &'static str) -> NodeId {
        let context = cx.reference(self.symbol);
        cx.member(context, self.protocol.pick(current, classic))
    }

    fn call(self, cx: &mut Context, current: &'static str, classic: &'static str, arguments: &[NodeId]) -> NodeId {
        let method = self.field(cx, current, classic);
        cx.call(method, arguments)
    }

    /// Where the machine goes on.
    pub fn next_place(self, cx: &mut Context) -> NodeId {
        self.field(cx, "n", "next")
    }

    /// Where the machine is, which tells the runtime what `try` it is in.
    pub fn place(self, cx: &mut Context) -> NodeId {
        self.field(cx, "p", "prev")
    }

    pub fn sent_value(self, cx: &mut Context) -> NodeId {
        self.field(cx, "v", "sent")
    }

    pub fn delegated_value(self, cx: &mut Context) -> NodeId {
        self.field(cx, "v", "t0")
    }

    /// `try_place` is needed by the classic protocol only.
    pub fn caught_value(self, cx: &mut Context, try_place: impl FnOnce(&mut Context) -> NodeId) -> NodeId {
        if self.protocol == Protocol::Current {
            return self.sent_value(cx);
        }
        expr!(cx, "$context[\"catch\"]($place)", context = self.symbol, place = try_place(cx))
    }

    // The machine returns what these give.

    /// `value` may be absent.
    pub fn leave(self, cx: &mut Context, value: NodeId) -> NodeId {
        let how = if self.protocol == Protocol::Current { cx.number(2.0) } else { cx.string("return") };
        self.call(cx, "a", "abrupt", &[how, value][..1 + usize::from(value.is_some())])
    }

    pub fn jump(self, cx: &mut Context, place: NodeId) -> NodeId {
        let how = if self.protocol == Protocol::Current { cx.number(3.0) } else { cx.string("continue") };
        self.call(cx, "a", "abrupt", &[how, place])
    }

    pub fn end_finally(self, cx: &mut Context, finally_place: NodeId) -> NodeId {
        self.call(cx, "f", "finish", &[finally_place])
    }

    pub fn delegate(self, cx: &mut Context, iterable: NodeId, then: NodeId) -> NodeId {
        let arguments = match self.protocol {
            Protocol::Current => vec![expr!(cx, "_regeneratorValues($iterable)", iterable), then],
            Protocol::Classic => vec![iterable, cx.string("t0"), then],
        };
        self.call(cx, "d", "delegateYield", &arguments)
    }

    /// The classic runtime goes to a case of its own in order to finish.
    pub fn last_case(self, cx: &mut Context) -> Option<NodeId> {
        (self.protocol == Protocol::Classic).then(|| {
            let (test, stop) = (cx.string("end"), stmt!(cx, "return $context.stop();", context = self.symbol));
            let statements = cx.list(&[stop]);
            cx.add(SwitchCase { test, statements })
        })
    }
}
