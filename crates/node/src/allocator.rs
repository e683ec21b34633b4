//! The system's allocator, with huge pages for large blocks. In small pages, a file of some megabytes spends a fifth
//! of its time on page faults and on translating addresses.

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;

#[global_allocator]
static ALLOCATOR: WithHugePages = WithHugePages;

struct WithHugePages;

#[inline(always)]
fn advise(block: *mut u8, size: usize) -> *mut u8 {
    if size >= 2 * HUGE_PAGE && !block.is_null() {
        // SAFETY: It takes no argument that could be invalid.
        let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        // The whole of the block's mapping, as one that is split cannot grow without being copied.
        let before = block.addr() % page;
        // SAFETY: The advice changes no contents, and may fail without harm.
        unsafe { libc::madvise(block.wrapping_sub(before).cast(), before + size, libc::MADV_HUGEPAGE) };
    }
    block
}

// SAFETY: Every call goes to `System` as it is.
unsafe impl GlobalAlloc for WithHugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller's promises are the same.
        advise(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller's promises are the same.
        advise(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: The caller's promises are the same.
        advise(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: The caller's promises are the same.
        unsafe { System.dealloc(block, layout) }
    }
}
