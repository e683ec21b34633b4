//! Literals: templates, objects, numbers, strings and regular expressions.

mod computed_keys;
mod duplicate_keys;
mod objects;
mod regexp;
mod reserved_words;
mod spelling;
mod templates;
mod typeof_symbol;

use crate::prelude::*;

pub(crate) const PASSES: &[Pass] = &[
    regexp::PASS,
    templates::PASS,
    objects::PASS,
    spelling::PASS,
    typeof_symbol::PASS,
    reserved_words::PROPERTIES,
    reserved_words::VARIABLES,
];
