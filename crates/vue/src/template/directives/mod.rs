//! A file for each directive. The parts that only the server needs are in `ssr`.

mod custom;
mod v_bind;
mod v_for;
mod v_html;
mod v_if;
mod v_memo;
mod v_model;
mod v_on;
mod v_once;
mod v_show;
mod v_slot;

pub use v_if::{Branch, Unit};
pub use v_slot::{SlotContent, is_slot_template};
