//! What `js/coverage` asks of the native counters.

use napi_derive::napi;
use shinar::transform::CoverageOptions;

/// The options have the names that babel-plugin-istanbul gives them.
#[napi(object)]
pub struct CoverageRequest {
    pub path: String,
    pub coverage_variable: String,
    pub coverage_global_scope: String,
    pub coverage_global_scope_func: bool,
    pub ignore_class_methods: Vec<String>,
    /// As JSON.
    pub input_source_map: Option<String>,
    /// Whether the caller is to get the maps. They are larger than the source, and few callers read them.
    pub wants_json: bool,
}

impl From<CoverageRequest> for CoverageOptions {
    fn from(request: CoverageRequest) -> Self {
        Self {
            path: request.path,
            variable: request.coverage_variable,
            global_scope: request.coverage_global_scope,
            is_scope_in_function: request.coverage_global_scope_func,
            ignored_methods: request.ignore_class_methods,
            input_map: request.input_source_map,
        }
    }
}
