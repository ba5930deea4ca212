//! Finds shorter solutions, and keeps those that the judge passes.
//!
//! [`shorten`] rewrites a draft; start at `shorten/golfer.rs`. [`search_task`] puts a table or a whole
//! challenge to the search, and has rustc confirm the results. [`sketch`] fills the gaps
//! in a solution. [`trace`] records the values inside a running solution.

mod clock;
mod evidence;
pub mod search_task;
pub mod shorten;
pub mod sketch;
mod specification;
pub mod trace;
