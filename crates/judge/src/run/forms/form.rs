//! What building and running need to know of a solution's form.

use std::fmt::Debug;
use std::path::PathBuf;

use golf_source::{Result, Source, abilities};

use crate::run::compile::{Crate, Diagnostic, RustcError};
use crate::run::job::{Job, Receiver, Run};
use crate::run::launch::Binary;

pub(in crate::run) trait Form: Debug + Send + Sync {
    /// The name and content of each file of the crate, the root first.
    fn files(&self, source: &Source) -> Vec<(String, String)>;

    /// The solution as the module `name`, in a crate that it shares with others, if it can be one.
    fn module(&self, source: &Source, name: &str) -> Option<Module>;

    /// What the crate is linked with, if anything.
    fn library(&self) -> Option<Library>;

    /// Moves rustc's errors from those files to the golfer's.
    fn locate(&self, errors: Vec<RustcError>, source: &Source) -> Vec<Diagnostic>;

    /// Unless a form says otherwise, its inputs share a process.
    fn carryover(&self, source: &Source) -> Carryover {
        match abilities::can_keep_state(source.text()) {
            true => Carryover::State,
            false => Carryover::Addresses,
        }
    }

    fn run(&self, binary: &Binary, job: Job, receive: Receiver) -> Result<Run>;
}

/// One solution's part of a batch.
pub(in crate::run) struct Module {
    /// The name and content of each file. Any error in the solution must show in one of them.
    /// The last starts with the solution's text.
    pub(in crate::run) files: Vec<(String, String)>,
    /// An expression, in the root of the crate, that runs the solution and gives an `ExitCode`.
    pub(in crate::run) start: String,
}

/// Code that is compiled once for a signature, so that a solution costs no more than its own code.
pub(in crate::run) struct Library {
    pub(in crate::run) code: Crate,
    /// The file that states the signature, which is to blame if the code does not compile.
    /// `None` if the signature is the solution's own, so that only it fails.
    pub(in crate::run) stated_in: Option<PathBuf>,
}

/// What can pass from the work on one input to that on the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Carryover {
    /// Each input has a process of its own.
    Nothing,
    /// The inputs share a process, but the source has no place to keep state.
    Addresses,
    State,
}
