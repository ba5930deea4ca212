//! Builds code with rustc and runs it confined and under limits. It does not know a right result from a wrong one.
//!
//! [`build`] turns a solution into an [`Executable`], which takes a [`Job`]. How the solution is
//! wrapped and given its inputs is up to its form: a function or a whole program.

mod batch;
mod build;
mod cache;
mod channel;
mod compile;
pub mod confine;
mod failure;
mod forms;
mod frames;
mod hooks;
mod hosted;
mod job;
mod launch;
mod pace;
mod printed;
mod process;
#[cfg(test)]
mod runtime;
mod survey;

pub(crate) use batch::{Batched, Member, build_batch};
pub(crate) use build::{Executable, build, build_key};
pub use build::{Profile, compile_ahead, run_program};
pub(crate) use cache::{Cache, Key};
pub use compile::{Diagnostic, require_rustc};
pub use failure::RunFailure;
pub use forms::Adapter;
pub(crate) use forms::Carryover;
pub(crate) use frames::Frames;
pub(crate) use hooks::{Hook, Hooks, decode_objection};
pub use hosted::{Conversation, Host, Hosted, RUNTIME_CRATE};
pub(crate) use job::{Calls, Ending, ExitRule, Job, Reply, Results};
pub(crate) use pace::Pace;
pub(crate) use printed::Printed;
pub use process::{Interrupt, supervise_children, uninterrupted};
pub(crate) use survey::Survey;
