//! Stops a mixin or function that calls itself without end. `sasso` has no limit on calls: it would overflow the stack,
//! and so end the process, which may be the user's bundler.
//!
//! A logger is the only code of ours that runs during a call. So `@mixin a {` becomes `@mixin a {@debug shinar-call;`,
//! and the logger looks at how much of the stack is in use.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use sasso::{Syntax, WarnEvent};

use crate::style::scan::skip_opaque;

const MARK: &str = "shinar-call";
/// Thousands of calls, and a small part of the stack that the work runs on.
const MAX_STACK_BYTES: usize = 64 << 20;

/// Starts each mixin and function with the mark.
pub fn mark_calls(text: &str, syntax: Syntax) -> String {
    match syntax {
        Syntax::Scss => mark_after_braces(text),
        Syntax::Sass => mark_on_new_lines(text),
        Syntax::Css => text.into(),
    }
}

fn starts_callable(code: &[u8]) -> bool {
    // `@function --a` is plain CSS.
    let name = code.strip_prefix(b"@mixin").or_else(|| code.strip_prefix(b"@function"));
    name.is_some_and(|name| name.first().is_some_and(u8::is_ascii_whitespace) && !name[1..].starts_with(b"--"))
}

fn mark_after_braces(scss: &str) -> String {
    let (bytes, mut marked) = (scss.as_bytes(), String::with_capacity(scss.len()));
    let (mut at, mut copied, mut is_in_head) = (0, 0, false);
    while at < bytes.len() {
        let rest = &bytes[at..];
        is_in_head |= starts_callable(rest);
        if is_in_head && rest[0] == b'{' && bytes[at - 1] != b'#' {
            marked.extend([&scss[copied..=at], "@debug ", MARK, ";"]);
            (copied, is_in_head) = (at + 1, false);
        }
        at = match rest {
            [b'/', b'/', ..] => at + memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
            _ => skip_opaque(bytes, at).unwrap_or(at + 1),
        };
    }
    marked + &scss[copied..]
}

fn mark_on_new_lines(sass: &str) -> String {
    let mut marked = String::with_capacity(sass.len());
    // The indentation of the head of a mixin or function, and of a comment, while these are open.
    let (mut head, mut comment, mut open_parentheses) = (None, None, 0);
    for line in sass.split_inclusive('\n') {
        let (code, indent) = (line.trim(), line.len() - line.trim_start().len());
        if !code.is_empty() && comment.is_none_or(|comment| indent <= comment) {
            if open_parentheses <= 0 {
                if head.is_some_and(|head| indent > head) {
                    marked.extend([&line[..indent], "@debug ", MARK, "\n"]);
                }
                head = (code.starts_with('=') || starts_callable(code.as_bytes())).then_some(indent);
                open_parentheses = 0;
            }
            if head.is_some() {
                open_parentheses += code.matches('(').count() as isize - code.matches(')').count() as isize;
            }
            comment = (code.starts_with("/*") || code.starts_with("//")).then_some(indent);
        }
        marked.push_str(line);
    }
    marked
}

pub fn is_mark(event: &WarnEvent) -> bool {
    event.message == MARK
}

#[derive(Clone, Copy)]
pub struct Watch {
    stack_start: usize,
}

/// The file of the call that went too deep.
struct TooDeep(String);

impl Watch {
    pub fn check(self, file: &str) {
        if stack_position().abs_diff(self.stack_start) > MAX_STACK_BYTES {
            resume_unwind(Box::new(TooDeep(file.into())));
        }
    }
}

/// Runs `compile`, whose logger has to call [`Watch::check`] at each mark. The error is the file of the last call.
pub fn stop_endless_calls<T>(compile: impl FnOnce(Watch) -> T) -> Result<T, String> {
    let watch = Watch { stack_start: stack_position() };
    let stopped = catch_unwind(AssertUnwindSafe(|| compile(watch)));
    stopped.map_err(|cause| cause.downcast::<TooDeep>().unwrap_or_else(|other| resume_unwind(other)).0)
}

fn stack_position() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}
