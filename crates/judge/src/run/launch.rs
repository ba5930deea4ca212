//! Starting a compiled file, and working out why it died.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;
use std::{env, io};

use golf_source::{Error, Result};

use super::compile::{Rustc, is_solution_file};
use super::confine::{self, Allowance};
use super::failure::RunFailure;
use super::printed::Printed;
use super::process::{Process, Scratch};
use crate::collection::Rules;
use crate::collection::manifest::Limits;

const LIBRARY_PATH: &str = match cfg!(target_os = "macos") {
    true => "DYLD_LIBRARY_PATH",
    false => "LD_LIBRARY_PATH",
};

/// Tells the program of a batch what to run. `runtime/member.rs` reads and removes it.
pub(super) const MEMBER_VARIABLE: &str = "GOLF_MEMBER";

/// A compiled file.
#[derive(Debug)]
pub(super) struct Binary {
    pub(super) image: Image,
    /// The golfer's name for the solution's file.
    pub(super) source_path: Option<PathBuf>,
    /// How long rustc took over it.
    pub(super) compile_time: Duration,
    /// Golf made its source, so nothing frees it from confinement.
    pub(super) is_altered: bool,
}

#[derive(Debug)]
pub(super) enum Image {
    /// It stays in memory between runs, so that only a run has files to clean up.
    Bytes(Vec<u8>),
    /// One solution of a batch, whose program is too large to write for every run.
    Member {
        program: Arc<Installed>,
        index: usize,
        processor_time: Option<Duration>,
    },
}

/// A program on disk, until this is dropped.
#[derive(Debug)]
pub(super) struct Installed {
    path: PathBuf,
    _folder: Scratch,
}

impl Installed {
    pub(super) fn new(bytes: &[u8]) -> Result<Self> {
        let folder = Scratch::new()?;
        Ok(Self {
            path: write_program(&folder, bytes)?,
            _folder: folder,
        })
    }
}

fn write_program(folder: &Scratch, bytes: &[u8]) -> Result<PathBuf> {
    let path = folder.write("solution", bytes)?;
    fs::set_permissions(&path, Permissions::from_mode(0o700)).map_err(Error::io("run", &path))?;
    Ok(path)
}

impl Binary {
    /// Starts it on this stdin, and hands the process to `watch`.
    pub(super) fn launch<T>(
        &self,
        rules: Rules,
        arguments: &[&str],
        stdin: &[u8],
        limits: Limits,
        watch: impl FnOnce(Process) -> io::Result<T>,
    ) -> Result<T> {
        let (process, _folders) = self.start(rules, arguments, Some(stdin), limits)?;
        watch(process).map_err(|cause| Error::cannot("run a solution", cause))
    }

    /// Starts it confined to an empty directory, with next to no environment. Without `stdin`, it
    /// reads from a pipe. Under code.golf's rules it is named `code`, and finds no other program.
    pub(super) fn start(
        &self,
        rules: Rules,
        arguments: &[&str],
        stdin: Option<&[u8]>,
        limits: Limits,
    ) -> Result<(Process, [Scratch; 2])> {
        let (files, directory) = (Scratch::new()?, Scratch::new()?);
        let (program, member) = match &self.image {
            Image::Bytes(bytes) => (write_program(&files, bytes)?, None),
            Image::Member {
                program,
                index,
                processor_time,
            } => {
                let micros = processor_time.unwrap_or_default().as_micros();
                (program.path.clone(), Some(format!("{index} {micros}")))
            }
        };
        let stdin = match stdin.map(|bytes| files.write("stdin", bytes)).transpose()? {
            Some(path) => File::open(&path).map_err(Error::io("read", &path))?.into(),
            None => Stdio::piped(),
        };

        let mut command = Command::new(&program);
        command.arg0(match rules {
            Rules::Own => "solution",
            Rules::CodeGolf => "code",
        });
        command.args(arguments).stdin(stdin);
        command.current_dir(directory.path());
        command.env_clear().env("TMPDIR", directory.path());
        command.envs(member.map(|member| (MEMBER_VARIABLE, member)));
        let (has_programs, rustc) = (rules == Rules::Own, Rustc::find()?);
        let library = &rustc.library_folder;
        let path = env::var_os("PATH").filter(|_| has_programs);
        command.envs(path.map(|path| ("PATH", path)));
        command.env(LIBRARY_PATH, library);
        let process = if self.is_altered || !confine::is_switched_off() {
            let allowance = Allowance {
                folder: directory.path(),
                readable: &[&program, files.path(), library, &rustc.sysroot_libraries],
                has_programs,
            };
            confine::spawn(command, limits.memory, &allowance)
        } else {
            Process::spawn(&mut command, limits.memory)
        };
        let started = process.map(|process| (process, [files, directory]));
        started.map_err(|cause| {
            let hint = match cause.kind() {
                io::ErrorKind::PermissionDenied => " (set TMPDIR to a folder that allows programs)",
                _ => "",
            };
            let action = format!("run {}{hint}", program.display());
            Error::Io { action, cause }
        })
    }

    /// Reads the standard library's `panicked at PLACE:\nMESSAGE`.
    pub(super) fn parse_panic(&self, text: &str) -> RunFailure {
        let text = text.strip_prefix("panicked at ").unwrap_or(text);
        let (place, message) = text.split_once(":\n").unwrap_or((text, "no message"));
        let place = match (&self.source_path, place.split_once(':')) {
            (Some(path), Some((file, position))) if is_solution_file(file) => {
                Some(format!("{}:{position}", path.display()))
            }
            // A place in the standard library would not help.
            _ if place.contains('/') => None,
            _ => Some(place.to_owned()),
        };
        RunFailure::Panic {
            message: message.to_owned(),
            place,
        }
    }
}

/// Why a process died, if a signal killed it.
pub(super) fn death_by_signal(
    status: ExitStatus,
    printed: &Printed,
    limits: Limits,
) -> Option<RunFailure> {
    let (signal, last_prints) = (status.signal()?, printed.tail());
    if signal == libc::SIGABRT && last_prints.contains("memory allocation of ") {
        return Some(RunFailure::MemoryLimit(limits.memory));
    }
    let cause = if last_prints.contains("has overflowed its stack") {
        "the stack overflowed".into()
    } else if signal == libc::SIGPROF {
        // `runtime/member.rs` sets this timer.
        "it is far slower than the draft".into()
    } else if signal == libc::SIGABRT {
        "the process aborted".into()
    } else {
        let name = signal_hook::low_level::signal_name(signal).unwrap_or("a signal");
        format!("the process was killed by {name}")
    };
    Some(RunFailure::Crash(cause))
}
