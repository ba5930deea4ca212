//! The code that runs a sketch again and again in one process. Rustc is given these files as text, so
//! they use the standard library alone. They are modules here only under test, to be formatted and linted.

// Only the crate that `../runner.rs` assembles calls this.
#![allow(dead_code, unreachable_pub, unused_imports)]

mod arena;
mod rerun;
mod stand_ins;

use golf_search::sketch::portable::{driver, machine, words};
