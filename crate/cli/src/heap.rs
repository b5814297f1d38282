//! Puts glibc's heap on huge pages, without which page faults take a third of the time on a large module.
//!
//! A huge page is resident as a whole, so blocks must lie close together. They do in one glibc heap. An allocator with
//! a region for each size and thread, such as mimalloc, takes about 5 MB more.

#![allow(unsafe_code, reason = "the allocator has no safe interface")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ops::Range;
use std::sync::atomic::{AtomicPtr, Ordering};

use spvlab_ir::parallel;

const HUGE_PAGE: usize = 2 << 20;

/// Address space, which costs nothing until it is used. What does not fit in it is allocated as usual.
const ROOM: usize = 256 << 20;

/// The sizes of heap at which a half-empty huge page matters: a smaller heap is no burden, and a larger one dwarfs it.
const MIDDLING: Range<usize> = 5 * HUGE_PAGE..10 * HUGE_PAGE;

const USUAL_MMAP_MAX: i32 = 65_536;

static FIRST_PAGE: AtomicPtr<u8> = AtomicPtr::new(std::ptr::null_mut());

/// Call this early. If the system refuses any of it, the command is only slower.
pub fn use_huge_pages() {
    // SAFETY: the options and the advice change no contents, and the block is not used after it is shrunk.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_TRIM_THRESHOLD, -1);
        libc::mallopt(libc::M_MMAP_MAX, 0);
        let room = libc::malloc(ROOM).cast::<u8>();
        libc::mallopt(libc::M_MMAP_MAX, USUAL_MMAP_MAX);
        if !room.is_null() {
            let before_first_page = room.align_offset(HUGE_PAGE);
            let first_page = room.add(before_first_page);
            libc::madvise(first_page.cast(), ROOM - before_first_page, libc::MADV_HUGEPAGE);
            FIRST_PAGE.store(first_page, Ordering::Relaxed);
            // All that is allocated from now on comes after what this keeps.
            std::hint::black_box(libc::realloc(room.cast(), before_first_page.max(1)));
        }
    }
}

/// Sets the heap up for a job that is `likely` to need so many bytes, while `start` begins it.
pub fn prepare_during<T>(likely: usize, start: impl FnOnce() -> T) -> T {
    // What it needs beyond those would seldom fill another huge page.
    advise(likely.next_multiple_of(HUGE_PAGE).max(MIDDLING.start)..MIDDLING.end, libc::MADV_NOHUGEPAGE);
    if likely < MIDDLING.start / 2 || !parallel::has_second_core() {
        return start();
    }
    // The kernel zeroes each page at its first use, which another core can get over with.
    let page = |number: usize| number * HUGE_PAGE..(number + 1) * HUGE_PAGE;
    let pages = 1..likely.min(ROOM / 2) * 4 / 5 / HUGE_PAGE;
    parallel::side_by_side(start, || pages.for_each(|number| advise(page(number), libc::MADV_POPULATE_WRITE))).0
}

/// For a range of offsets from the first huge page.
fn advise(range: Range<usize>, advice: i32) {
    let first_page = FIRST_PAGE.load(Ordering::Relaxed);
    if !first_page.is_null() && !range.is_empty() {
        // SAFETY: no advice given here changes any contents.
        unsafe { libc::madvise(first_page.wrapping_add(range.start).cast(), range.len(), advice) };
    }
}

/// Threads share the heap, and `calloc` and `realloc` lock it. `malloc` and `free` need not for a small block.
struct SeldomLocking;

#[global_allocator]
static ALLOCATOR: SeldomLocking = SeldomLocking;

/// The largest block that glibc caches for each thread.
const SMALL: usize = 1024;

// SAFETY: every block comes from the system's allocator and goes back to it, with the layout that it had.
unsafe impl GlobalAlloc for SeldomLocking {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe {
            if layout.size() > SMALL {
                return System.alloc_zeroed(layout);
            }
            // The compiler would make `calloc` of these two steps again.
            let block = std::hint::black_box(System.alloc(layout));
            if !block.is_null() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            if layout.size() > SMALL {
                return System.realloc(block, layout, size);
            }
            let moved = System.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                System.dealloc(block, layout);
            }
            moved
        }
    }
}
