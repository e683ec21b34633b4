//! What the integrations need to know of a plan, to watch its files and to key a cache by it.

use std::path::PathBuf;

use napi_derive::napi;
use shinar::config::{Value, json};

use crate::{Compiler, Plans};

#[napi]
impl Compiler {
    /// Gives a plan's `fingerprint`, `sources`, `options`, `steps` and `transforms`, as JSON.
    #[napi(catch_unwind)]
    pub fn outline(&self, number: u32) -> String {
        let plan = &self.numbered[number as usize];
        let steps = plan.steps.iter().map(|step| json!({ "name": step.name, "options": step.options }));
        json!({
            "fingerprint": plan.fingerprint(),
            "sources": texts(&plan.sources),
            "options": plan.options,
            "steps": Value::from_iter(steps),
            "transforms": Value::from_iter(plan.transform.transforms.iter().map(|transform| transform.name())),
        })
        .to_string()
    }

    /// Gives the config files that have been read for a file.
    #[napi(catch_unwind)]
    pub fn files_read(&self, filename: String) -> Vec<String> {
        let Plans::Loaded(loader, _) = &self.plans else { return Vec::new() };
        texts(&loader.files_read(Some(&loader.resolve(filename))))
    }

    /// Gives the config files that have been looked for in vain for a file.
    #[napi(catch_unwind)]
    pub fn files_missed(&self, filename: String) -> Vec<String> {
        let Plans::Loaded(loader, _) = &self.plans else { return Vec::new() };
        texts(&loader.files_missed(Some(&loader.resolve(filename))))
    }
}

fn texts(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|path| path.to_string_lossy().into_owned()).collect()
}
