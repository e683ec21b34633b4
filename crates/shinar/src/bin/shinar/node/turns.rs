//! Has files reach Node in a fixed order, though several threads prepare them.

use std::collections::HashSet;
use std::sync::{Condvar, Mutex, PoisonError};

use shinar::{Output, Plan, Source};

use super::{Node, lock};
use crate::Result;

/// Its places are numbered from 0, and each has to be given to a [`Turn`].
#[derive(Default)]
pub struct Queue {
    state: Mutex<State>,
    moved: Condvar,
}

#[derive(Default)]
struct State {
    front: usize,
    /// The places behind the front that have been given up.
    vacant: HashSet<usize>,
}

/// A file's way to Node. Dropping it lets the next file go, as when this one cannot be read.
pub struct Turn<'a> {
    node: &'a Node,
    place: Option<(&'a Queue, usize)>,
}

impl<'a> Turn<'a> {
    pub fn new(node: &'a Node, place: Option<(&'a Queue, usize)>) -> Self {
        // Several processes keep no order, and a busy one must not hold up the others.
        Self { node, place: place.filter(|_| node.process_count() == 1) }
    }

    /// Compiles a file whose plan has plugins that run in Node. The error names the file.
    pub fn compile(self, source: Source, plan: &Plan) -> Result<Output> {
        if let Some((queue, place)) = self.place {
            drop(
                queue
                    .moved
                    .wait_while(lock(&queue.state), |state| state.front != place)
                    .unwrap_or_else(PoisonError::into_inner),
            );
        }
        // The next file is sent while Node works on this one, so that Node never waits.
        self.node.compile(source, plan, || drop(self))
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let Some((queue, place)) = self.place else { return };
        let State { front, vacant } = &mut *lock(&queue.state);
        vacant.insert(place);
        while vacant.remove(front) {
            *front += 1;
        }
        queue.moved.notify_all();
    }
}
