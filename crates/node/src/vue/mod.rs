//! The binding of the Vue compiler, which `js/vue` gives the shape of `@vue/compiler-sfc`.
//!
//! Sources and code cross as strings, and the few small facts beside them as JSON. Offsets count UTF-16 units.

pub mod file;
pub mod script;
mod settings;
pub mod style;
pub mod template;
mod tree;

use napi::Result;

use crate::plain_error;
use crate::text::Text;

type Texts = Vec<Text<String>>;

fn texts<const N: usize>(parts: [String; N]) -> Result<Texts> {
    Ok(parts.into_iter().map(Text).collect())
}

fn to_json(value: &impl serde::Serialize) -> Result<String> {
    // `to_string` starts so small that it has to grow several times for each component.
    let mut json = Vec::with_capacity(1024);
    serde_json::to_writer(&mut json, value).map_err(plain_error)?;
    String::from_utf8(json).map_err(plain_error)
}

fn from_json<'a, T: serde::Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(plain_error)
}
