//! Stops a mixin or function of Sass that calls itself without end. `grass` would overflow the stack, and so end the process.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use grass_compiler::codemap::SpanLoc;
use grass_compiler::{Logger, StdLogger};

/// Starts each mixin and function. A logger is the only code of ours that `grass` calls while it evaluates.
pub const CALL_MARK: &str = "@debug shinar-call";
/// Thousands of calls, and a small part of the stack that the work runs on.
const MAX_STACK_BYTES: usize = 64 << 20;

/// Marks the mixins and functions of the indented syntax, in which each mark takes a line.
pub fn mark_indented(sass: &str) -> String {
    let mut marked = String::with_capacity(sass.len());
    // The indentation of the line before if that opens a mixin or function, and of the comment that is open.
    let (mut head, mut comment) = (None, None);
    for line in sass.split_inclusive('\n') {
        let code = line.trim();
        let indent = line.len() - line.trim_start().len();
        if !code.is_empty() && comment.is_none_or(|comment| indent <= comment) {
            if head.is_some_and(|head| indent > head) {
                marked.extend([&line[..indent], CALL_MARK, "\n"]);
            }
            let is_head = ["@mixin", "@function", "="].iter().any(|word| code.starts_with(word));
            head = (is_head && code.matches('(').count() == code.matches(')').count()).then_some(indent);
            comment = (code.starts_with("/*") || code.starts_with("//")).then_some(indent);
        }
        marked.push_str(line);
    }
    marked
}

/// The line of a place as its author counts, from 0.
pub fn unmarked_line(place: &SpanLoc) -> usize {
    (0..place.begin.line).filter(|&line| place.file.source_line(line).trim() != CALL_MARK).count()
}

#[derive(Debug)]
struct Watch {
    stack_start: usize,
}

/// Runs `compile` with a logger, and gives the place of the mixin or function if that has stopped it.
pub fn limit<T>(compile: impl FnOnce(&dyn Logger) -> T) -> Result<T, SpanLoc> {
    let watch = Watch { stack_start: stack_position() };
    let stopped = catch_unwind(AssertUnwindSafe(|| compile(&watch)));
    stopped.map_err(|cause| *cause.downcast().unwrap_or_else(|other| resume_unwind(other)))
}

fn stack_position() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

impl Logger for Watch {
    fn debug(&self, location: SpanLoc, message: &str) {
        if message != "shinar-call" {
            StdLogger.debug(location, message);
        } else if stack_position().abs_diff(self.stack_start) > MAX_STACK_BYTES {
            resume_unwind(Box::new(location));
        }
    }

    fn warn(&self, location: SpanLoc, message: &str) {
        StdLogger.warn(location, message);
    }
}
