//! Classes, their elements and decorators, `super` and `new.target`.
//!
//! Each pass leaves a valid class of an older edition: decorators become elements, elements become code in and around
//! the class, and what is left becomes a function.

mod bugfixes;
mod decorators;
mod elements;
mod es5;
mod name;
mod new_target;
mod object_super;
mod private_in;
mod static_block;

mod access;
mod constructor;
mod member;
mod private;
mod steps;
mod super_property;

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] = &[
    name::PASS,
    decorators::PASS,
    elements::PASS,
    bugfixes::V8_STATIC_FIELDS,
    static_block::PASS,
    private_in::PASS,
    bugfixes::SAFARI_INITIALIZERS,
    bugfixes::FIREFOX_COMPUTED_KEYS,
    es5::PASS,
    object_super::PASS,
    new_target::PASS,
];

/// Whether the place of a class is strict once it is compiled. A heritage leaves its own class, and so may not be.
fn stands_in_strict_output(cx: &Context, class: NodeId) -> bool {
    let mut place = class;
    for outer in cx.ancestors(class) {
        if cx.starts_strict_code(outer) && cx.super_class_if_any(outer) != place {
            return true;
        }
        place = outer;
    }
    false
}
