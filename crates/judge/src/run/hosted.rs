//! Builds a solution under a runtime of the caller's, which talks with golf for as long as it runs.

use std::io;

use golf_source::{Result, Source};

use super::build::{Plan, Profile, compiled_library, refusal};
use super::compile::{Crate, Diagnostic, LIBRARY};
use super::failure::RunFailure;
use super::forms::Library;
use super::launch::Binary;
use super::process::{Process, Scratch};
use crate::Judge;
use crate::collection::Rules;
use crate::collection::manifest::Limits;

/// The name by which a hosted solution reaches the public items of its runtime.
pub const RUNTIME_CRATE: &str = LIBRARY;
/// Enough for a runtime's own heap, its cases and its requests.
const MEMORY: usize = 1 << 30;

/// What builds the solutions of one challenge and signature under one runtime.
pub struct Host<'a> {
    pub judge: &'a Judge,
    /// A module with the functions of `runtime/serve.rs`, whose place it takes.
    pub runtime: &'a str,
}

pub struct Hosted(Binary);

/// A confined process, which ends when this is dropped or the thread that started it ends.
pub struct Conversation {
    process: Process,
    _folders: [Scratch; 2],
}

impl Judge {
    /// Rustc's errors in `source`, built as an ordinary solution.
    #[doc(hidden)]
    pub fn compile_errors(&self, source: &Source) -> Result<Vec<Diagnostic>> {
        let manifest = &self.challenge().manifest;
        let built = super::build(manifest, source, Profile::of(manifest))?;
        Ok(built.err().map_or(Vec::new(), diagnostics))
    }
}

impl Host<'_> {
    /// Compiles the runtime for solutions like `source`, so that [`Self::build`] need not.
    pub fn prepare(&self, source: &Source) -> Result<()> {
        let library = self.plan(source)?.library;
        library
            .iter()
            .try_for_each(|library| compiled_library(library).map(drop))
    }

    /// It is optimised, but overflows as the challenge's own build does.
    pub fn build(&self, source: &Source) -> Result<Result<Hosted, Vec<Diagnostic>>> {
        let time = self.judge.challenge().manifest.limits.compile_time;
        let built = match refusal(source) {
            Some(refusal) => Err(refusal),
            None => self
                .plan(source)?
                .binary(time.max(Limits::default().compile_time))?,
        };
        Ok(built.map(Hosted).map_err(diagnostics))
    }

    fn plan<'s>(&self, source: &'s Source) -> Result<Plan<'s>> {
        let manifest = &self.judge.challenge().manifest;
        let mut plan = Plan::of(manifest, source, Profile::Optimized)?;
        // A runtime's own allocator needs the standard library linked in.
        plan.code
            .flags
            .extend(["-Cprefer-dynamic=no", "--extern=golf_runner"]);
        plan.code
            .flags
            .extend((!manifest.optimize).then_some("-Coverflow-checks"));
        let library = plan.library.get_or_insert_with(|| Library {
            code: Crate::library(&[("lib.rs", "mod serve;"), ("serve.rs", "")]),
            stated_in: None,
        });
        library.code.flags.push("-Copt-level=2");
        for (name, text) in &mut library.code.files {
            match name.as_str() {
                "lib.rs" => *text += "\npub use serve::*;",
                "serve.rs" => *text = self.runtime.into(),
                _ => {}
            }
        }
        Ok(plan)
    }
}

fn diagnostics(failure: RunFailure) -> Vec<Diagnostic> {
    match failure {
        RunFailure::CompileError(errors) => errors,
        RunFailure::Refused(objection) => vec![*objection],
        other => vec![Diagnostic::unplaced(other.to_string())],
    }
}

impl Hosted {
    pub fn start(&self) -> Result<Conversation> {
        let limits = Limits {
            memory: MEMORY,
            ..Limits::default()
        };
        // These rules let it start no other program.
        let (process, _folders) = self.0.start(Rules::CodeGolf, &[], None, limits)?;
        Ok(Conversation { process, _folders })
    }
}

impl Conversation {
    /// Writes to its stdin.
    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.process.send(bytes)
    }

    /// Fills `buffer` from its stdout. Fails if that ends, or `is_over` comes true first.
    pub fn receive(&mut self, buffer: &mut [u8], is_over: &dyn Fn() -> bool) -> io::Result<()> {
        self.process.receive(buffer, is_over)
    }
}
