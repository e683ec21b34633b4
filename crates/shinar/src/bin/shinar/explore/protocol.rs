//! What the page may ask. `explorer/src/protocol.ts` has the same, and the replies.
//!
//! No field is a path or the name of something to load: the page picks among what the server already has.

use serde::{Deserialize, Serialize};
use shinar::config::Adjustments;

pub const MAX_TEXT_BYTES: usize = 4 << 20;

pub fn too_large() -> String {
    format!("The text is larger than the explorer's limit of {} MiB.", MAX_TEXT_BYTES >> 20)
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    pub document: Document,
    pub text: String,
    pub view: View,
    /// The id of the step whose diff is wanted.
    #[serde(default)]
    pub step: String,
    #[serde(default)]
    pub part: Part,
    #[serde(default)]
    pub adjustments: Adjustments,
    #[serde(default)]
    pub vue: VueModes,
    /// Whether a view of the source may come without waiting for the plugins in Node. The page then asks again.
    #[serde(default, rename = "mayDefer")]
    pub may_defer: bool,
}

/// FILE, or a sample.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Document {
    File,
    Js,
    Tsx,
    Vue,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    Tokens,
    Ast,
    Scopes,
    Steps,
    Output,
}

/// Of a component's output.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// What Vue's compiler makes of it.
    #[default]
    Module,
    /// That, after the steps.
    Compiled,
    Css,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct VueModes {
    pub production: bool,
    pub ssr: bool,
    /// The render function is not inlined in `setup()`.
    pub separate: bool,
}
