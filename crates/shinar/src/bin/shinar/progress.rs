//! Work on all cores, with a bar on a terminal once it proves to be long.

use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget};
use rayon::prelude::*;

use crate::Result;
use crate::arguments::Arguments;

const PATIENCE: Duration = Duration::from_millis(400);

/// The results are in the order of the jobs.
pub fn in_parallel<J: Sync, T: Send>(
    jobs: &[J],
    arguments: &Arguments,
    work: impl Fn(&J) -> Result<T> + Sync,
) -> Vec<Result<T>> {
    let bar = ProgressBar::with_draw_target(Some(jobs.len() as u64), ProgressDrawTarget::hidden());
    let reveal = Once::new();
    let run = |job| {
        let result = work(job);
        if !arguments.quiet && bar.elapsed() > PATIENCE {
            // This target draws nothing unless it is a terminal.
            reveal.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        bar.inc(1);
        result
    };
    let results = jobs.par_iter().with_max_len(1).map(run).collect();
    bar.finish_and_clear();
    results
}
