//! The system's allocator, with the two changes that a compiler gains most from.
//!
//! - A thread keeps a few of the blocks that it frees. Each file needs about the same buffers as the last one, and glibc
//!   is slow to hand out any that is over a kilobyte.
//! - Large blocks get huge pages. In small pages, a file of some megabytes spends a fifth of its time on page faults and
//!   on translating addresses.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

const HUGE_PAGE: usize = 2 << 20;
/// A block up to this size is rounded up to a power of two, whose exponent is its class.
const MAX_KEPT_SIZE: usize = 64 << 10;
const CLASSES: usize = MAX_KEPT_SIZE.ilog2() as usize + 1;
const KEPT_PER_CLASS: usize = 7;
/// Every block of a class is aligned to this, so none is smaller.
const ALIGN: usize = 16;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

struct Allocator;

/// The free blocks of one class.
struct Shelf {
    count: Cell<usize>,
    blocks: [Cell<*mut u8>; KEPT_PER_CLASS],
}

struct Shelves([Shelf; CLASSES]);

thread_local! {
    static SHELVES: Shelves = const {
        Shelves([const { Shelf { count: Cell::new(0), blocks: [const { Cell::new(std::ptr::null_mut()) }; _] } }; _])
    };
}

impl Shelf {
    #[inline(always)]
    fn take(&self) -> Option<*mut u8> {
        let block = self.blocks.get(self.count.get().wrapping_sub(1))?.get();
        self.count.update(|count| count - 1);
        Some(block)
    }

    /// Tells whether there was room.
    #[inline(always)]
    fn put(&self, block: *mut u8) -> bool {
        let Some(place) = self.blocks.get(self.count.get()) else { return false };
        place.set(block);
        self.count.update(|count| count + 1);
        true
    }
}

impl Drop for Shelves {
    fn drop(&mut self) {
        for (class, shelf) in self.0.iter().enumerate() {
            while let Some(block) = shelf.take() {
                // SAFETY: A shelf holds only free blocks that the system has allocated for its class.
                unsafe { System.dealloc(block, layout_of(class)) };
            }
        }
    }
}

#[inline(always)]
fn class_of(layout: Layout) -> Option<usize> {
    let class = || (layout.size().max(ALIGN) - 1).ilog2() as usize + 1;
    (layout.size() <= MAX_KEPT_SIZE && layout.align() <= ALIGN).then(class)
}

#[inline(always)]
fn layout_of(class: usize) -> Layout {
    // SAFETY: The alignment is a power of two, and the size is small.
    unsafe { Layout::from_size_align_unchecked(1 << class, ALIGN) }
}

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

// SAFETY: Every block comes from `System`, and goes back to it with the same layout: that of its class, if it has one.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(class) = class_of(layout) else {
            // SAFETY: The caller's promises are the same.
            return advise(unsafe { System.alloc(layout) }, layout.size());
        };
        let kept = SHELVES.try_with(|shelves| shelves.0[class].take()).ok().flatten();
        // SAFETY: No class has the size 0.
        kept.unwrap_or_else(|| unsafe { System.alloc(layout_of(class)) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if class_of(layout).is_none() {
            // SAFETY: The caller's promises are the same.
            return advise(unsafe { System.alloc_zeroed(layout) }, layout.size());
        }
        // SAFETY: The caller's promises are the same, and a block has at least the size that was asked for.
        unsafe {
            let block = self.alloc(layout);
            if !block.is_null() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: The caller promises that the new layout is valid, and that the block has the old one.
        unsafe {
            let resized = Layout::from_size_align_unchecked(size, layout.align());
            match (class_of(layout), class_of(resized)) {
                (None, None) => advise(System.realloc(block, layout, size), size),
                (old, new) if old == new => block,
                _ => {
                    let moved = self.alloc(resized);
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let class = class_of(layout);
        if !class.is_some_and(|class| SHELVES.try_with(|shelves| shelves.0[class].put(block)) == Ok(true)) {
            // SAFETY: The system has allocated the block with this layout.
            unsafe { System.dealloc(block, class.map_or(layout, layout_of)) }
        }
    }
}
