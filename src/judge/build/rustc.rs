//! Finding and running the compiler.

use std::ffi::OsStr;
use std::ops::ControlFlow;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;
use std::{fs, io};

use super::diagnostic::RustcError;
use crate::judge::cache::{Cache, Key};
use crate::judge::process::{Captured, Overrun, Process, Scratch};
use crate::source::edition::Edition;
use crate::{Error, Result};

/// The edition 2024 that the runtime is written in arrived with this version.
const OLDEST_MINOR: u32 = 85;
const MEMORY: usize = u32::MAX as usize;
const OUTPUT: usize = 64 << 20;
/// Lints that deny by default stay errors, as on golf sites. Linking the standard
/// library dynamically takes a third off the time.
const FLAGS: &[&str] = &[
    "--error-format=json",
    "--emit=dep-info=deps,link=artifact",
    "-Awarnings",
    "-Cprefer-dynamic",
    "-Ccodegen-units=1",
];
pub(super) const RUNNER: &str = "golf_runner";

/// The `rustc` on PATH.
#[derive(Debug)]
pub(in crate::judge) struct Rustc {
    version: String,
    library_folder: Option<PathBuf>,
    pub(in crate::judge) cache: Cache,
}

pub(super) struct Crate {
    /// Each file's name and content, the root first.
    pub(super) files: Vec<(String, String)>,
    pub(super) edition: Edition,
    pub(super) flags: Vec<String>,
}

pub(super) enum Built {
    Artifact(Vec<u8>),
    /// At least one.
    Errors(Vec<RustcError>),
    /// The compilation read this file or variable, which is not part of the crate.
    ReadElsewhere(String),
    TimedOut,
}

impl Rustc {
    pub(super) fn find() -> Result<&'static Self> {
        static FOUND: OnceLock<Result<Rustc, String>> = OnceLock::new();
        let found = FOUND.get_or_init(Self::probe).as_ref();
        found.map_err(|why| Error::Toolchain(why.clone()))
    }

    fn probe() -> Result<Self, String> {
        let version = ask(&["-vV"])?;
        let minor = version
            .split('.')
            .nth(1)
            .and_then(|n| n.parse::<u32>().ok());
        if minor.is_some_and(|minor| minor < OLDEST_MINOR) {
            let name = version.lines().next().unwrap_or_default();
            return Err(format!("{name} is older than 1.{OLDEST_MINOR}"));
        }
        let cache = Cache::from_environment();
        let key = Key::new("standard library").with(&version);
        let remembered = cache
            .get(key)
            .map(|path| PathBuf::from(OsStr::from_bytes(&path)));
        let library = match remembered.filter(|path| path.exists()) {
            Some(path) => Some(path),
            None => shared_standard_library(Path::new(&ask(&["--print", "target-libdir"])?))
                .inspect(|path| cache.put(key, path.as_os_str().as_bytes())),
        };
        Ok(Self {
            version,
            library_folder: library.and_then(|path| Some(path.parent()?.to_owned())),
            cache,
        })
    }

    /// Where compiled programs find the standard library, unless it is linked into them.
    pub(super) fn library_folder(&self) -> Option<&Path> {
        self.library_folder.as_deref()
    }

    /// Rustup picks a toolchain by directory, so this holds to the one that `probe`
    /// found. Going round rustup's own proxy also saves a tenth of the time.
    fn command(&self) -> Command {
        let Some(toolchain) = self.library_folder().and_then(|p| p.ancestors().nth(4)) else {
            return rustc("rustc");
        };
        let compiler = toolchain.join("bin/rustc");
        let mut command = match path_leads_to_rustup() && compiler.exists() {
            true => rustc(compiler),
            false => rustc("rustc"),
        };
        command.env("RUSTUP_TOOLCHAIN", toolchain);
        command
    }

    pub(super) fn key(&self, code: &Crate) -> Key {
        let key = Key::new("crate")
            .with(&self.version)
            .with(code.edition.year());
        let key = key.with(FLAGS.join(" ")).with(code.flags.join(" "));
        code.files
            .iter()
            .fold(key, |key, (name, text)| key.with(name).with(text))
    }

    pub(super) fn cached(&self, key: Key, build: impl FnOnce() -> Result<Built>) -> Result<Built> {
        if let Some(bytes) = self.cache.get(key) {
            return Ok(Built::Artifact(bytes));
        }
        let built = build()?;
        if let Built::Artifact(bytes) = &built {
            self.cache.put(key, bytes);
        }
        Ok(built)
    }

    pub(super) fn compile(
        &self,
        code: &Crate,
        runner: Option<&[u8]>,
        time: Duration,
    ) -> Result<Built> {
        let scratch = Scratch::new()?;
        for (name, text) in &code.files {
            scratch.write(name, text)?;
        }
        let mut command = self.command();
        command
            .current_dir(scratch.path())
            .env("TMPDIR", scratch.path());
        command.arg(&code.files[0].0).args(FLAGS).args(&code.flags);
        command.args(["--edition", code.edition.year()]);
        if let Some(runner) = runner {
            scratch.write(&format!("lib{RUNNER}.rlib"), runner)?;
            command.arg("-Lcrate=.");
        }
        let Captured { stderr, ending, .. } = Process::spawn(&mut command, MEMORY)
            .and_then(|process| process.capture(time, OUTPUT))
            .map_err(|error| Error::Toolchain(cannot_start(&error)))?;

        let deps = fs::read_to_string(scratch.path().join("deps")).unwrap_or_default();
        if let Some(outside) = outside_read(&deps, code) {
            return Ok(Built::ReadElsewhere(outside));
        }
        match ending {
            ControlFlow::Break(Overrun::Time) => Ok(Built::TimedOut),
            ControlFlow::Continue(status) if status.success() => {
                let path = scratch.path().join("artifact");
                fs::read(&path)
                    .map(Built::Artifact)
                    .map_err(Error::io("read", &path))
            }
            _ => RustcError::parse_all(&String::from_utf8_lossy(&stderr)).map(Built::Errors),
        }
    }
}

fn path_leads_to_rustup() -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let identity = |file: PathBuf| fs::metadata(file).ok().map(|m| (m.dev(), m.ino()));
    let first = std::env::split_paths(&path).find(|folder| folder.join("rustc").exists());
    first.is_some_and(|folder| identity(folder.join("rustc")) == identity(folder.join("rustup")))
}

fn rustc(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    // The variable would unlock unstable features, behind the cache's back.
    command.stdin(Stdio::null()).env_remove("RUSTC_BOOTSTRAP");
    command
}

fn ask(arguments: &[&str]) -> Result<String, String> {
    let answer = Process::spawn(rustc("rustc").args(arguments), MEMORY)
        .and_then(|process| process.capture(super::PATIENT, OUTPUT))
        .map_err(|error| cannot_start(&error))?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    match answer.ending {
        ControlFlow::Continue(status) if status.success() => Ok(text(&answer.stdout)),
        _ => Err(format!(
            "`rustc {}` failed: {}",
            arguments.join(" "),
            text(&answer.stderr)
        )),
    }
}

fn cannot_start(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no `rustc` on PATH".into(),
        _ => format!("cannot run `rustc`: {error}"),
    }
}

fn shared_standard_library(folder: &Path) -> Option<PathBuf> {
    let mut paths = fs::read_dir(folder)
        .ok()?
        .flatten()
        .map(|entry| entry.path());
    paths.find(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("libstd-") && name.ends_with(std::env::consts::DLL_SUFFIX)
    })
}

/// Dep-info has a line `FILE:` for each file read, and `# env-dep:NAME=…` for each variable.
fn outside_read(deps: &str, code: &Crate) -> Option<String> {
    deps.lines().find_map(|line| {
        if let Some(variable) = line.strip_prefix("# env-dep:") {
            let name = variable.split('=').next().unwrap_or_default();
            return Some(format!("the environment variable {name}"));
        }
        let file = line.strip_suffix(':')?;
        let own = code.files.iter().any(|(name, _)| name == file);
        (!own).then(|| format!("the file {}", file.replace("\\ ", " ")))
    })
}
