//! Work on all cores, with a bar on a terminal once it proves to be long.

use std::sync::{Mutex, Once, OnceLock};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget};
use rayon::prelude::*;

use crate::Result;
use crate::arguments::Arguments;
use crate::node::{Node, Queue, Turn};

const PATIENCE: Duration = Duration::from_millis(400);
/// How many files are kept on their way to each Node process, each by a thread that waits for it.
const IN_FLIGHT: usize = 4;

/// The results are in the order of the jobs. So are the turns of those that `may_need_node`.
pub fn in_parallel<J: Sync, T: Send + Sync>(
    jobs: &[J],
    may_need_node: impl Fn(&J) -> bool,
    node: &Node,
    arguments: &Arguments,
    work: impl Fn(&J, Turn) -> Result<T> + Sync,
) -> Vec<Result<T>> {
    let bar = ProgressBar::with_draw_target(Some(jobs.len() as u64), ProgressDrawTarget::hidden());
    let reveal = Once::new();
    let results: Vec<_> = jobs.iter().map(|_| OnceLock::new()).collect();
    let run = |index: usize, turn: Turn| {
        results[index].get_or_init(|| work(&jobs[index], turn));
        if !arguments.quiet && bar.elapsed() > PATIENCE {
            // This target draws nothing unless it is a terminal.
            reveal.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        bar.inc(1);
    };

    let (ordered, native): (Vec<_>, Vec<_>) = (0..jobs.len()).partition(|&index| may_need_node(&jobs[index]));
    let (queue, untaken) = (Queue::default(), Mutex::new(ordered.iter().enumerate()));
    let take = || untaken.lock().ok()?.next();
    thread::scope(|scope| {
        // Components need a thread for each core, since most of their work is native.
        for _ in 0..rayon::current_num_threads().max(IN_FLIGHT * node.process_count()).min(ordered.len()) {
            scope.spawn(|| {
                while let Some((place, &index)) = take() {
                    run(index, Turn::new(node, Some((&queue, place))));
                }
            });
        }
        native.par_iter().with_max_len(1).for_each(|&index| run(index, Turn::new(node, None)));
    });
    bar.finish_and_clear();
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
