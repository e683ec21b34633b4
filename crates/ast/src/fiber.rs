//! What [`crate::stack`] needs of the crate `corosensei`, for Windows on Arm, which that crate does not support.
//!
//! The work runs in a fiber, which is Windows' own way to give a thread another stack. Only the first pages of that
//! stack are committed, so a large one costs address space and no memory.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::{io, ptr};

type Fiber = *mut c_void;

/// `FIBER_FLAG_FLOAT_SWITCH`: a switch saves the floating-point state too.
const FLOAT_SWITCH: u32 = 1;
const ERROR_ALREADY_FIBER: i32 = 1280;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn ConvertThreadToFiberEx(parameter: *mut c_void, flags: u32) -> Fiber;
    fn ConvertFiberToThread() -> i32;
    fn CreateFiberEx(
        commit: usize,
        reserve: usize,
        flags: u32,
        start: unsafe extern "system" fn(*mut c_void),
        parameter: *mut c_void,
    ) -> Fiber;
    fn SwitchToFiber(fiber: Fiber);
    fn DeleteFiber(fiber: Fiber);
}

/// The size of a stack. The stack itself comes and goes with each fiber.
pub(crate) struct DefaultStack(usize);

impl DefaultStack {
    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self(bytes))
    }
}

struct Job<'a> {
    work: &'a mut dyn FnMut(),
    caller: Fiber,
}

unsafe extern "system" fn run_job(job: *mut c_void) {
    // SAFETY: `on_stack` passes a `Job` that outlives this fiber, and is suspended until the switch below.
    let job = unsafe { &mut *job.cast::<Job>() };
    (job.work)();
    // SAFETY: The caller is a live fiber of this thread. Returning instead would end the thread.
    unsafe { SwitchToFiber(job.caller) };
}

/// Runs `work` on this thread, on a new stack. A panic goes on in the caller.
pub(crate) fn on_stack<T>(stack: &mut DefaultStack, work: impl FnOnce() -> T) -> T {
    // SAFETY: The call has no preconditions, and fails if the thread is a fiber already.
    let caller = unsafe { ConvertThreadToFiberEx(ptr::null_mut(), FLOAT_SWITCH) };
    if caller.is_null() {
        let error = io::Error::last_os_error();
        assert_eq!(error.raw_os_error(), Some(ERROR_ALREADY_FIBER), "Cannot switch to another stack: {error}");
        // This is a call from inside another one, so the stack is the large one already.
        return work();
    }
    let (mut work, mut result) = (Some(work), None);
    let mut run = || result = work.take().map(|work| catch_unwind(AssertUnwindSafe(work)));
    let mut job = Job { work: &mut run, caller };
    // SAFETY: `job` lives until the fiber has switched back, and the fiber is deleted only after that.
    let error = unsafe {
        let fiber = CreateFiberEx(0, stack.0, FLOAT_SWITCH, run_job, (&raw mut job).cast());
        let error = io::Error::last_os_error();
        if !fiber.is_null() {
            SwitchToFiber(fiber);
            DeleteFiber(fiber);
        }
        ConvertFiberToThread();
        error
    };
    let result = result.unwrap_or_else(|| panic!("Cannot reserve {} MiB for a stack: {error}", stack.0 >> 20));
    result.unwrap_or_else(|panic| resume_unwind(panic))
}
