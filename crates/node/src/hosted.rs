//! [`shinar::Hosted`] for the plugin host. The methods that write records give how many words those have.

use std::time::Duration;

use napi::bindgen_prelude::{Array, Int32ArraySlice, Uint32ArraySlice, Unknown};
use napi::{Env, Result};
use napi_derive::napi;
use serde::Deserialize;
use shinar::Trace;
use shinar::bridge::{Edits, NodeComments};
use shinar::transform::{Phase, ScopeEdits};

use crate::coverage::CoverageRequest;
use crate::errors::{plain_error, thrown};
use crate::output::output_array;
use crate::plan::Plan;
use crate::text::{Text, with_text};

/// More words than this are freed once they are copied, before JavaScript needs as much again for its objects.
const MAX_KEPT_WORDS: usize = 1 << 20;

/// The allocator would keep the memory that has been freed, where V8 cannot use it.
fn give_back_free_pages() {
    // SAFETY: It only gives free pages back to the system.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}

/// The kinds of node that some plugins visit.
#[napi]
pub struct Kinds {
    kinds: shinar::bridge::Kinds,
}

#[napi]
impl Kinds {
    #[napi(constructor)]
    pub fn new(babel_types: Vec<String>) -> Self {
        Self { kinds: shinar::bridge::Kinds::of_babel_types(&babel_types) }
    }
}

/// What comes as JSON with the words of [`Edits`].
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EditTables {
    strings: Vec<String>,
    comments: Vec<NodeComments>,
    dropped_comments: Vec<u32>,
    loose_comments: Vec<String>,
    /// The names that plugins have generated, and may not have used yet.
    reserved_names: Vec<String>,
    /// Each variable with the helper that it stands for.
    helpers: Vec<(String, String)>,
}

#[napi]
#[derive(Default)]
pub struct Hosted {
    file: Box<shinar::Hosted>,
}

#[napi]
impl Hosted {
    #[napi(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[napi]
    pub fn open(
        &mut self,
        plan: &Plan,
        filename: Option<Text<String>>,
        relative_path: Option<String>,
        name_in_map: Option<String>,
    ) {
        self.file.open(plan.plan.clone(), plan.names(filename, relative_path, name_in_map));
    }

    /// The name that the module registers under, if any.
    #[napi(getter)]
    pub fn module_id(&self) -> Option<String> {
        self.file.module_id.clone()
    }

    #[napi(setter)]
    pub fn set_module_id(&mut self, id: String) {
        self.file.module_id = Some(id);
    }

    /// Gives each variable that the plugins have been shown for a helper of `@babel/runtime`'s, with that helper's name.
    #[napi]
    pub fn shown_helpers(&self) -> Vec<Vec<String>> {
        self.file.shown_helpers().iter().map(|(variable, name)| vec![variable.clone(), (*name).into()]).collect()
    }

    /// Frees the memory that the next file would reuse.
    #[napi]
    pub fn free(&mut self) {
        *self = Self::default();
    }

    #[napi(catch_unwind)]
    pub fn parse_only(&mut self, env: &Env, code: Unknown, is_wide: bool, known_shapes: u32) -> Result<u32> {
        with_text(code, is_wide, |text| self.file.parse_only(text, known_shapes as usize).map_err(thrown(env)))?;
        Ok(self.word_count(true))
    }

    #[napi(catch_unwind)]
    pub fn parse(
        &mut self,
        env: &Env,
        code: Unknown,
        is_wide: bool,
        wanted: Option<&Kinds>,
        known_shapes: u32,
    ) -> Result<u32> {
        let wanted = wanted.map(|wanted| &wanted.kinds);
        let parse = |text: &str| self.file.parse(text, wanted, known_shapes as usize).map_err(thrown(env));
        let has_written = with_text(code, is_wide, parse)?;
        Ok(self.word_count(has_written))
    }

    #[napi(catch_unwind)]
    pub fn is_worth_walking(&self, wanted: &Kinds) -> bool {
        self.file.is_worth_walking(&wanted.kinds)
    }

    #[napi(catch_unwind)]
    pub fn start_empty(&mut self, code: Unknown, is_wide: bool) -> Result<()> {
        with_text(code, is_wide, |text| {
            self.file.start_empty(text);
            Ok(())
        })
    }

    #[napi(catch_unwind)]
    pub fn write_changes(&mut self, wanted: &Kinds, is_needed: bool, known_shapes: u32) -> u32 {
        let has_written = self.file.write_changes(&wanted.kinds, is_needed, known_shapes as usize);
        self.word_count(has_written)
    }

    /// Copies the words of the last records into `target` from `at` on, and gives their table.
    #[napi(catch_unwind)]
    pub fn copy_records(&mut self, mut target: Int32ArraySlice, at: u32) -> Text<&str> {
        let records = self.file.records_mut();
        // SAFETY: No JavaScript runs during this call, and the array is not shared between threads.
        let target = &mut unsafe { target.as_mut() }[at as usize..][..records.words.len()];
        target.iter_mut().zip(&records.words).for_each(|(target, &word)| *target = word as i32);
        if records.words.len() > MAX_KEPT_WORDS {
            records.words = Vec::new();
            give_back_free_pages();
        }
        Text(&records.table)
    }

    #[napi(catch_unwind)]
    pub fn apply(&mut self, env: &Env, words: Uint32ArraySlice, length: u32, tables: Text<String>) -> Result<bool> {
        let tables: EditTables = serde_json::from_str(&tables.0).map_err(plain_error)?;
        tables.reserved_names.iter().for_each(|name| self.file.reserve_name(name));
        tables.helpers.into_iter().for_each(|(variable, name)| self.file.request_helper(variable, name));
        let edits = Edits {
            words: &words[..length as usize],
            strings: &tables.strings,
            comments: &tables.comments,
            dropped_comments: &tables.dropped_comments,
            loose_comments: &tables.loose_comments,
            are_untyped: self.file.plan().strips_types(),
        };
        self.file.apply(&edits).map_err(thrown(env))
    }

    #[napi(catch_unwind)]
    pub fn elide_imports(
        &mut self,
        env: &Env,
        is_recounted: bool,
        referenced: Vec<String>,
        redeclared: Vec<String>,
    ) -> Result<Vec<u32>> {
        self.file.elide_imports(&ScopeEdits { is_recounted, referenced, redeclared }).map_err(thrown(env))
    }

    /// Gives `null` if it has put in no counters, and else the coverage as JSON if the request asks for it.
    #[napi(catch_unwind)]
    pub fn count(&mut self, request: CoverageRequest) -> Option<String> {
        let wants_json = request.wants_json;
        self.file.count(request.into()).map(|coverage| if wants_json { coverage.json() } else { "" }.into())
    }

    #[napi(catch_unwind)]
    pub fn run(&mut self, env: &Env, through: u32) -> Result<()> {
        self.file.run([Phase::Languages, Phase::Syntax, Phase::Modules][through as usize]).map_err(thrown(env))
    }

    #[napi(catch_unwind)]
    pub fn finish<'env>(&mut self, env: &'env Env, plan: &Plan) -> Result<Array<'env>> {
        if self.file.free_large_mirror() {
            give_back_free_pages();
        }
        let output = self.file.finish(&plan.plan).map_err(thrown(env))?;
        output_array(env, output, self.file.text(), &plan.plan)
    }

    #[napi(catch_unwind)]
    pub fn draft(&self, env: &Env) -> Result<Text<String>> {
        self.file.draft().map(Text).map_err(thrown(env))
    }

    /// Has the steps recorded from here on, starting from `code`.
    #[napi]
    pub fn start_trace(&mut self, code: String) {
        self.file.trace.insert(Trace::default()).start(&code);
    }

    #[napi(catch_unwind)]
    pub fn record(&mut self, plugin: Option<u32>, name: String, milliseconds: f64, code: String) {
        let time = Duration::from_secs_f64(milliseconds / 1000.0);
        self.file.record(plugin.map(|index| (index as usize, name.as_str())), time, &code);
    }

    /// Gives the steps that have been recorded, as JSON.
    #[napi(catch_unwind)]
    pub fn take_steps(&mut self) -> Result<Text<String>> {
        self.file.trace.take().unwrap_or_default().to_json().map(Text).map_err(plain_error)
    }

    fn word_count(&mut self, has_written: bool) -> u32 {
        if has_written { self.file.records_mut().words.len() as u32 } else { 0 }
    }
}
