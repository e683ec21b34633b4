//! ```js
//! super.a = super.b;
//! // becomes, in a method of A
//! _superPropSet(A, "a", _superPropGet(A, "b", this, 1), this, 1, 1);
//! ```

use crate::prelude::*;

/// What `super` and `this` are in some code.
#[derive(Clone, Copy)]
pub(super) struct Home {
    /// The class or object literal.
    pub owner: Symbol,
    /// Whether the code belongs to the prototype of `owner`.
    pub is_instance: bool,
    pub is_strict: bool,
    pub receiver: Receiver,
    /// The parent class, if it is assumed never to change.
    pub constant_parent: Option<Symbol>,
}

#[derive(Clone, Copy)]
pub(super) enum Receiver {
    This,
    Variable(Symbol),
    /// A variable that `super()` may not have set yet.
    Uninitialized(Symbol),
}

impl Home {
    pub fn of_class(owner: Symbol, is_instance: bool) -> Self {
        Self { owner, is_instance, is_strict: true, receiver: Receiver::This, constant_parent: None }
    }

    pub fn with_receiver(self, variable: Symbol) -> Self {
        Self { receiver: Receiver::Variable(variable), ..self }
    }

    pub fn receiver(self, cx: &mut Context) -> NodeId {
        match self.receiver {
            Receiver::This => cx.this(),
            Receiver::Variable(this) => cx.reference(this),
            Receiver::Uninitialized(this) => expr!(cx, "_assertThisInitialized($this)", this),
        }
    }

    /// `this` is checked before the key is evaluated.
    fn checked(self, cx: &mut Context, owner: Symbol) -> NodeId {
        match self.receiver {
            Receiver::Uninitialized(_) => expr!(cx, "$check, $owner", check = self.receiver(cx), owner),
            _ => cx.reference(owner),
        }
    }

    fn prototype_flag(self, cx: &mut Context) -> NodeId {
        if self.is_instance { cx.number(1.0) } else { NodeId::NONE }
    }

    pub fn get(self, cx: &mut Context, key: NodeId) -> NodeId {
        if let Some(parent) = self.constant_parent {
            let parent = self.checked(cx, parent);
            let object = if self.is_instance { cx.member(parent, "prototype") } else { parent };
            return lookup(cx, object, key);
        }
        let (owner, receiver) = (self.checked(cx, self.owner), self.receiver(cx));
        let of_prototype = self.prototype_flag(cx);
        expr!(cx, "_superPropGet($owner, $key, $receiver, $of_prototype)", owner, key, receiver, of_prototype)
    }

    pub fn set(self, cx: &mut Context, key: NodeId, value: NodeId) -> NodeId {
        let receiver = self.receiver(cx);
        if self.constant_parent.is_some() {
            let target = lookup(cx, receiver, key);
            return cx.assign(target, value);
        }
        let owner = self.checked(cx, self.owner);
        let flags = vec![cx.number(f64::from(self.is_strict)), self.prototype_flag(cx)];
        expr!(cx, "_superPropSet($owner, $key, $value, $receiver, $flags)", owner, key, value, receiver, flags)
    }
}

fn lookup(cx: &mut Context, object: NodeId, key: NodeId) -> NodeId {
    let name = (cx.kind(key) == Kind::StringLiteral).then(|| cx.string_value(key));
    match name.as_ref().and_then(|name| name.as_str()) {
        Some(name) => cx.member(object, name),
        None => cx.index(object, key),
    }
}
