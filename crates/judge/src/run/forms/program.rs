//! A whole program, with one process for each input.

use std::ops::ControlFlow::{Break, Continue};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use golf_source::entry::{EXPORT, MAIN};
use golf_source::{Result, Source};

use super::form::{Carryover, Form, Library, Module};
use crate::collection::{ProgramInput, Rules, wire};
use crate::run::compile::{CODE_GOLF_FILE, Diagnostic, RustcError, SOLUTION_FILE};
use crate::run::failure::RunFailure;
use crate::run::job::{Ending, ExitRule, Job, Receiver, Reply, Run};
use crate::run::launch::{Binary, death_by_signal};
use crate::run::printed::Printed;
use crate::run::process::{Captured, LongStderr, Overrun};

/// What a Rust program exits with after a panic.
const PANICKED: i32 = 101;

#[derive(Debug)]
pub(in crate::run) struct Program {
    pub(in crate::run) rules: Rules,
}

impl Form for Program {
    fn files(&self, source: &Source) -> Vec<(String, String)> {
        let name = match self.rules {
            Rules::Own => SOLUTION_FILE,
            Rules::CodeGolf => CODE_GOLF_FILE,
        };
        vec![(name.into(), source.for_rustc())]
    }

    fn module(&self, source: &Source, name: &str) -> Option<Module> {
        // Unlike a module's, a program's `main` cannot be a constant.
        source.text().contains(&format!("fn {MAIN}(")).then(|| {
            let code = format!(
                "{}\npub(crate) fn {EXPORT}() -> ::std::process::ExitCode {{
                    ::std::process::Termination::report({MAIN}())
                }}",
                source.for_rustc()
            );
            Module {
                files: vec![(format!("{name}.rs"), code)],
                start: format!("{name}::{EXPORT}()"),
            }
        })
    }

    fn library(&self) -> Option<Library> {
        None
    }

    fn locate(&self, errors: Vec<RustcError>, source: &Source) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::from_iter(errors.into_iter().map(|e| e.placed_in(source)));
        diagnostics.dedup();
        diagnostics
    }

    fn carryover(&self, _: &Source) -> Carryover {
        Carryover::Nothing
    }

    fn run(&self, binary: &Binary, job: Job, receive: Receiver) -> Result<Run> {
        let (mut ending, mut printed) = (Ending::Finished, Printed::keeping(job.kept_prints));
        for (index, input) in job.inputs.iter().enumerate() {
            let captured = self.capture(binary, job, &ProgramInput::decode(input))?;
            printed.add(&captured.stderr);
            ending = self.deliver(binary, job, index, &captured, receive);
            if !matches!(ending, Ending::Finished) {
                break;
            }
        }
        Ok(Run { ending, printed })
    }
}

impl Program {
    fn capture(&self, binary: &Binary, job: Job, input: &ProgramInput) -> Result<Captured> {
        let (time, long_stderr) = match self.rules {
            Rules::Own => (job.limits.time, LongStderr::EndsTheRun),
            Rules::CodeGolf => (
                job.limits.time.saturating_sub(binary.compile_time),
                LongStderr::IsCut,
            ),
        };
        let arguments = Vec::from_iter(input.args.iter().map(String::as_str));
        binary.launch(
            self.rules,
            &arguments,
            input.stdin.as_bytes(),
            job.limits,
            |process| {
                process.capture(
                    job.stall_time.unwrap_or(time).min(time),
                    job.limits.output,
                    long_stderr,
                )
            },
        )
    }

    /// Hands one run's output to `receive`, if it counts as a result.
    fn deliver(
        &self,
        binary: &Binary,
        job: Job,
        index: usize,
        captured: &Captured,
        receive: Receiver,
    ) -> Ending {
        let failed = |failure| Ending::Failed(index, failure);
        let status = match captured.ending {
            Continue(status) => status,
            Break(Overrun::Time) if job.stall_time.is_some() => return Ending::Stalled(index),
            Break(Overrun::Time) => return failed(RunFailure::Timeout(job.limits.time)),
            Break(Overrun::Output) => return failed(RunFailure::OutputLimit(job.limits.output)),
        };
        let mut stderr = Printed::default();
        stderr.add(&captured.stderr);
        let death = death_by_signal(status, &stderr, job.limits);
        // In a batch, that signal stands for a time-out, which no rules excuse.
        let is_excused = job.exit_rule == ExitRule::MayFail
            && status.signal() != Some(libc::SIGPROF)
            && (death.is_none() || self.rules == Rules::CodeGolf);
        let result = &wire::encode_text(&captured.stdout);
        if (status.success() || is_excused) && receive(&[Reply::new(index, result)]).is_continue() {
            Ending::Finished
        } else if status.success() {
            Ending::Stopped
        } else {
            // How it ended says more than its wrong output does.
            failed(death.unwrap_or_else(|| failure_of_exit(binary, status, &stderr.tail())))
        }
    }
}

fn failure_of_exit(binary: &Binary, status: ExitStatus, stderr: &str) -> RunFailure {
    let code = status.code().unwrap_or_default();
    match stderr.rsplit_once(" panicked at ") {
        Some((_, panic)) if code == PANICKED => {
            let without_advice = panic.split("\nnote: run with `RUST_BACKTRACE").next();
            binary.parse_panic(without_advice.unwrap_or(panic).trim_end())
        }
        _ => RunFailure::Crash(format!("the process exited with status {code}")),
    }
}
