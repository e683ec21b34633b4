//! Limits on the input, and a stack on which every input within them fits.
//!
//! All stages recurse over the tree. An overflow would kill the whole process, which may be the user's Node, so the
//! parser refuses trees past these limits and the work runs on a stack of our own.

use std::cell::Cell;
use std::sync::{Condvar, LazyLock, Mutex, PoisonError};

#[cfg(not(all(windows, target_arch = "aarch64")))]
use corosensei::{on_stack, stack::DefaultStack};

#[cfg(all(windows, target_arch = "aarch64"))]
use crate::fiber::{DefaultStack, on_stack};

/// The longest source text.
pub const MAX_SOURCE_BYTES: usize = 256 << 20;
/// How deeply brackets, functions and other constructs may nest.
pub const MAX_NESTING: u32 = 20_000;
/// The greatest height of a tree. Chains such as `a + b + c` and `a.b().c()` add to it without nesting.
pub const MAX_HEIGHT: u32 = 120_000;

/// Address space, not memory: a page is only backed once the recursion reaches it.
const STACK_BYTES: usize = 512 << 20;

/// The limit that `ulimit -v` sets, in bytes.
static ADDRESS_SPACE: LazyLock<Option<u64>> = LazyLock::new(|| {
    #[cfg(unix)]
    return rlimit::Resource::AS.get_soft().ok().filter(|&limit| limit != rlimit::INFINITY);
    #[cfg(not(unix))]
    None
});

/// Under a limit on address space, threads take turns with as many stacks as fit in half of it. An entry is `None`
/// until its stack is first needed.
static SHARED: LazyLock<Mutex<Vec<Option<SharedStack>>>> = LazyLock::new(|| {
    let count = (ADDRESS_SPACE.unwrap_or(0) / 2 / STACK_BYTES as u64).clamp(1, 1024);
    Mutex::new((0..count).map(|_| None).collect())
});
static RETURNED: Condvar = Condvar::new();

thread_local! {
    static STACK: Cell<Option<DefaultStack>> = const { Cell::new(None) };
    static HAS_LOAN: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` on this thread, on a stack that is deep enough for any tree that the parser accepts.
///
/// # Panics
/// If there is no room for a stack, with the message that [`check_address_space`] gives.
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    let _loan = ADDRESS_SPACE.is_some().then(Loan::take).flatten();
    let mut stack = STACK.take().unwrap_or_else(|| new_stack().unwrap_or_else(|message| panic!("{message}")));
    let result = on_stack(&mut stack, work);
    STACK.set(Some(stack));
    result
}

/// Fails with a message for the user if there is no room for even one stack.
pub fn check_address_space() -> Result<(), String> {
    ADDRESS_SPACE.map_or(Ok(()), |_| new_stack().map(drop))
}

fn new_stack() -> Result<DefaultStack, String> {
    DefaultStack::new(STACK_BYTES).map_err(|error| {
        let cause = ADDRESS_SPACE.map_or_else(
            || error.to_string(),
            |limit| format!("the limit on address space (ulimit -v) is {} MiB. Raise it", limit >> 20),
        );
        format!("Cannot reserve {} MiB for a stack: {cause}.", STACK_BYTES >> 20)
    })
}

struct SharedStack(DefaultStack);

// SAFETY: A stack is plain memory, and nothing runs on it while it is in `SHARED`.
unsafe impl Send for SharedStack {}

/// While it lives, this thread's `STACK` is one of the shared ones.
struct Loan;

impl Loan {
    /// Waits for a stack. Gives `None` if this thread has one already, since it would then wait for itself.
    fn take() -> Option<Self> {
        if HAS_LOAN.replace(true) {
            return None;
        }
        let shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        let mut shared = RETURNED.wait_while(shared, |idle| idle.is_empty()).unwrap_or_else(PoisonError::into_inner);
        STACK.set(shared.pop().flatten().map(|stack| stack.0));
        Some(Self)
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        HAS_LOAN.set(false);
        SHARED.lock().unwrap_or_else(PoisonError::into_inner).push(STACK.take().map(SharedStack));
        RETURNED.notify_one();
    }
}
