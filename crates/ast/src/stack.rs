//! Limits on the input, and a stack on which every input within them fits.
//!
//! All stages recurse over the tree. An overflow would kill the whole process, which may be the user's Node, so the
//! parser refuses trees past these limits and the work runs on a stack of our own.

use std::cell::Cell;

use corosensei::stack::DefaultStack;

/// The longest source text.
pub const MAX_SOURCE_BYTES: usize = 256 << 20;
/// How deeply brackets, functions and other constructs may nest.
pub const MAX_NESTING: u32 = 20_000;
/// The greatest height of a tree. Chains such as `a + b + c` and `a.b().c()` add to it without nesting.
pub const MAX_HEIGHT: u32 = 120_000;

/// Address space, not memory: a page is only backed once the recursion reaches it.
const STACK_BYTES: usize = 512 << 20;

thread_local! {
    static STACK: Cell<Option<DefaultStack>> = const { Cell::new(None) };
}

/// Runs `work` on this thread, on a stack that is deep enough for any tree that the parser accepts.
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    let mut stack = STACK.take().unwrap_or_else(|| DefaultStack::new(STACK_BYTES).expect("no room for a stack"));
    let result = corosensei::on_stack(&mut stack, work);
    STACK.set(Some(stack));
    result
}
