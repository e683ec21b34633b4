//! Babel's options and config files, resolved into a [`Plan`].
//!
//! A [`Loader`] stands for the options of one call or command. It finds the config files that apply to a source
//! file, cuts them into layers, and merges those that match. Files with the same layers share one plan.
//!
//! ```
//! use shinar_config::{Environment, Loader, json};
//!
//! let options = json!({ "presets": ["@babel/preset-env"], "targets": "chrome 70", "configFile": false });
//! let loader = Loader::new(&options, Environment::of_process()?)?;
//! let plan = loader.plan_for(None)?.expect("nothing is ignored");
//! assert!(plan.transform.transforms.contains(shinar_transform::Transform::OptionalChaining));
//! # Ok::<(), shinar_config::Error>(())
//! ```

mod adjustments;
mod browserslist_file;
mod chain;
mod code;
pub mod encoding;
mod environment;
mod error;
mod fields;
mod installed;
mod layer;
mod loader;
mod official;
mod pattern;
mod plan;
mod project;
mod queries;
mod reads;
mod reasons;
mod search;
mod settings;
mod summary;
mod syntax;
mod targets;

pub use adjustments::{Adjustments, Preset};
pub use code::Evaluator;
pub use environment::Environment;
pub use error::{Error, Result};
pub use loader::Loader;
pub use official::{is_built_in, whole_name};
pub use pattern::absolute;
pub use plan::{AstOptions, ModuleNaming, Plan, Report, SourceMaps, Step};
pub use reasons::Grounds;
pub use serde_json::{Value, json};
