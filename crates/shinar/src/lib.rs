//! A transpiler for JavaScript, JSX, TypeScript and Flow that reads Babel's configuration.
//!
//! A [`Loader`] turns options and config files into a [`Plan`], and [`compile`] carries a plan out on one source.
//!
//! ```
//! use shinar::config::{Environment, Loader, json};
//!
//! let options = json!({ "plugins": ["@babel/plugin-transform-exponentiation-operator"], "configFile": false });
//! let loader = Loader::new(&options, Environment::of_process()?)?;
//! let plan = loader.plan_for(None)?.expect("nothing is ignored");
//! let output = shinar::compile(shinar::Source::new("area = side ** 2;"), &plan)?;
//! assert_eq!(output.code, "area = Math.pow(side, 2);");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A plugin in Rust is an [`ast::Visitor`], which [`compile_with`] runs before the transforms.

mod compile;
mod concatenation;
mod diagnostic;
mod guard;
mod hosted;
mod input_map;
mod inspect;
mod segments;
mod source_map;
mod trace;
mod vue_map;

pub use compile::{Output, Source, compile, compile_with, compile_with_coverage};
pub use concatenation::Concatenation;
pub use diagnostic::{Diagnostic, Stage};
pub use hosted::{Hosted, SourceNames};
pub use inspect::{ast_json, tokens_json};
pub use segments::follow_mappings;
pub use shinar_config::{Loader, Plan};
pub use source_map::{SourceMap, WholeMap};
pub use trace::{Step, Trace};
pub use {
    shinar_ast as ast, shinar_bridge as bridge, shinar_config as config, shinar_parser as parser,
    shinar_printer as printer, shinar_transform as transform, shinar_vue as vue,
};
