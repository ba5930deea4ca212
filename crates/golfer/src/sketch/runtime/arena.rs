//! A run's memory, which is all thrown away at its end. So a run can be left at any point, by a jump.

use std::alloc::{GlobalAlloc, Layout, System};
use std::mem::ManuallyDrop;
use std::ptr;

/// Taking this many bytes counts as a step.
const BYTES_PER_STEP: usize = 256;

pub struct Arena;

static mut START: *mut u8 = ptr::null_mut();
static mut CAPACITY: usize = 0;
/// How much the run has taken, or `None` outside a run.
static mut USED: Option<usize> = None;

pub fn reserve(bytes: usize) {
    let mut block = ManuallyDrop::new(Vec::<u8>::with_capacity(bytes));
    // SAFETY: the process has one thread.
    unsafe { (START, CAPACITY) = (block.as_mut_ptr(), bytes) }
}

/// Allocations are the arena's from [`open`], which frees those of the last run, to [`close`].
pub fn open() {
    // SAFETY: the process has one thread.
    unsafe { USED = Some(0) }
}

pub fn close() {
    // SAFETY: the process has one thread.
    unsafe { USED = None }
}

// SAFETY: within a run, blocks are aligned and never overlap, and nothing uses one after the next run starts.
unsafe impl GlobalAlloc for Arena {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe {
            let Some(used) = USED else {
                return System.alloc(layout);
            };
            super::rerun::take_steps((layout.size() / BYTES_PER_STEP) as i64);
            let start = used + START.wrapping_add(used).align_offset(layout.align());
            if start + layout.size() > CAPACITY {
                super::rerun::give_up();
            }
            USED = Some(start + layout.size());
            START.add(start)
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe {
            let offset = block.addr().wrapping_sub(START.addr());
            if offset >= CAPACITY {
                System.dealloc(block, layout);
            } else if USED == Some(offset + layout.size()) {
                USED = Some(offset);
            }
        }
    }
}
