//! From a solution's source to something that runs.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use golf_source::abilities::can_vary;
use golf_source::edition::Edition;
use golf_source::{Error, Result, Source};
use once_cell::sync::OnceCell;

use super::cache::{Cache, Key};
use super::compile::{Built, Crate, Diagnostic, Rustc, compile, compile_trusted, outside_reads};
use super::failure::RunFailure;
use super::forms::{self, Carryover, Form, Library, Program};
use super::frames::Frames;
use super::job::{Job, Receiver, Results, Run};
use super::launch::{Binary, Image};
use super::survey::Survey;
use crate::collection::manifest::{Limits, Manifest};
use crate::collection::{ProgramInput, Rules, wire};

/// Under code.golf's rules, compiling counts against a run's time. A slower compile may have been
/// the machine's fault, so it is done and timed anew for each check.
const LONGEST_REMEMBERED_COMPILE: Duration = Duration::from_millis(500);

/// How a solution is compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// No optimisation, and overflow panics: plain `rustc`.
    Checked,
    /// `rustc -O`, where overflow wraps.
    Optimized,
}

impl Profile {
    /// The one that the manifest asks for.
    #[doc(hidden)]
    pub fn of(manifest: &Manifest) -> Self {
        match manifest.optimize {
            true => Self::Optimized,
            false => Self::Checked,
        }
    }

    /// Debug assertions, and so overflow checks, are on unless optimising.
    pub(crate) fn flags(self, rules: Rules) -> Vec<&'static str> {
        let mut flags = vec!["--crate-type=bin", "-Cstrip=symbols"];
        flags.extend((self == Self::Optimized).then_some("-O"));
        // The site's Rust is stable, whichever this one is.
        flags.extend((rules == Rules::CodeGolf).then_some("-Funstable-features"));
        flags
    }
}

/// A solution that is ready to run.
#[derive(Debug)]
pub(crate) struct Executable {
    binary: Binary,
    form: Arc<dyn Form>,
    pub(crate) carryover: Carryover,
    /// Two runs on the same inputs could give different results.
    pub(crate) can_vary: bool,
}

impl Executable {
    pub(super) fn new(binary: Binary, form: Arc<dyn Form>, source: &Source) -> Self {
        Self {
            binary,
            carryover: form.carryover(source),
            can_vary: can_vary(source.text()),
            form,
        }
    }

    pub(crate) fn run(&self, job: Job, receive: Receiver) -> Result<Run> {
        self.form.run(&self.binary, job, receive)
    }

    pub(crate) fn results(&self, job: Job) -> Result<Results> {
        job.collect(|job, receive| self.run(job, receive))
    }

    pub(crate) fn survey(&self, survey: Survey, inputs: &[&[u8]]) -> Result<Vec<Option<Vec<u8>>>> {
        survey.results(inputs, |job, receive| self.run(job, receive))
    }
}

/// The inner error is the solution's fault.
pub(crate) fn build(
    manifest: &Manifest,
    source: &Source,
    profile: Profile,
) -> Result<Result<Executable, RunFailure>> {
    if let Some(objection) = manifest.rules.objection(source) {
        return Ok(Err(RunFailure::Refused(
            Diagnostic::unplaced(objection).into(),
        )));
    }
    Plan::of(manifest, source, profile)?.build(manifest.limits.compile_time)
}

/// What [`compile_ahead`] made, under its plan's key. The cache would not keep a failure.
static AHEAD: Mutex<Option<(Key, Result<Binary, RunFailure>)>> = Mutex::new(None);

/// Compiles `source` while golf is still finding rustc, so that the first [`build`] need not.
pub fn compile_ahead(manifest: &Manifest, source: &Source, profile: Profile) {
    let compile = || -> Result<_> {
        let plan = Plan::of(manifest, source, profile)?;
        Ok((plan.key()?, plan.binary(manifest.limits.compile_time)?))
    };
    if manifest.rules.objection(source).is_none() && refusal(source).is_none() {
        Rustc::while_finding(|| {
            // The build itself reports any error.
            let made = compile().ok();
            *AHEAD.lock().unwrap_or_else(PoisonError::into_inner) = made;
        });
    }
}

/// A digest of everything that the result of [`build`] depends on.
pub(crate) fn build_key(manifest: &Manifest, source: &Source, profile: Profile) -> Result<Key> {
    Plan::of(manifest, source, profile)?.key()
}

/// What a program prints. This is for one that golf wrote itself, outside any challenge.
pub fn run_program(
    source: &Source,
    edition: Edition,
    profile: Profile,
) -> Result<Result<String, RunFailure>> {
    let limits = Limits {
        compile_time: Duration::from_secs(120),
        output: 64 << 20,
        ..Limits::default()
    };
    let plan = Plan::new(
        Box::new(Program { rules: Rules::Own }),
        source,
        edition,
        profile,
        Rules::Own,
    );
    let executable = match plan.build(limits.compile_time)? {
        Ok(executable) => executable,
        Err(failure) => return Ok(Err(failure)),
    };
    let no_input = Frames::from_iter([wire::encode(&ProgramInput::default().into_values())]);
    let results = executable.results(Job::new(&no_input, limits))?;
    Ok(match results.failure {
        Some(failure) => Err(failure),
        None => Ok(wire::decode_string(results.values.get(0))),
    })
}

/// All that rustc is to be given for one solution.
pub(super) struct Plan<'a> {
    form: Box<dyn Form>,
    source: &'a Source,
    pub(super) code: Crate,
    pub(super) library: Option<Library>,
    rules: Rules,
}

impl<'a> Plan<'a> {
    pub(super) fn of(manifest: &Manifest, source: &'a Source, profile: Profile) -> Result<Self> {
        let form = forms::of(manifest, source)?;
        Ok(Self::new(
            form,
            source,
            manifest.edition,
            profile,
            manifest.rules,
        ))
    }

    fn new(
        form: Box<dyn Form>,
        source: &'a Source,
        edition: Edition,
        profile: Profile,
        rules: Rules,
    ) -> Self {
        let code = Crate {
            files: form.files(source),
            edition,
            flags: profile.flags(rules),
        };
        Self {
            library: form.library(),
            form,
            source,
            code,
            rules,
        }
    }

    fn key(&self) -> Result<Key> {
        match &self.library {
            Some(library) => Ok(self.code.key()?.with(library.code.key()?)),
            None => self.code.key(),
        }
    }

    fn build(self, time: Duration) -> Result<Result<Executable, RunFailure>> {
        if let Some(failure) = refusal(self.source) {
            return Ok(Err(failure));
        }
        let key = self.key()?;
        let mut ahead = AHEAD.lock().unwrap_or_else(PoisonError::into_inner);
        let made = ahead.take_if(|(made, _)| *made == key);
        drop(ahead);
        let binary = made.map_or_else(|| self.binary(time), |(_, binary)| Ok(binary))?;
        Ok(binary.map(|binary| Executable::new(binary, self.form.into(), self.source)))
    }

    /// Its entry in the cache is the compiled file, then the microseconds that compiling took.
    pub(super) fn binary(&self, time: Duration) -> Result<Result<Binary, RunFailure>> {
        let (cache, key) = (Cache::shared(), self.key()?.with("timed"));
        let from_entry = |mut bytes: Vec<u8>| {
            let micros = bytes.split_off(bytes.len().saturating_sub(size_of::<u64>()));
            Binary {
                image: Image::Bytes(bytes),
                source_path: Some(self.source.path().to_owned()),
                compile_time: Duration::from_micros(
                    micros.try_into().map_or(0, u64::from_le_bytes),
                ),
                is_altered: self.source.is_altered(),
            }
        };
        if let Some(entry) = cache.get(key) {
            return Ok(Ok(from_entry(entry)));
        }
        let library = match self
            .library
            .as_ref()
            .map(compiled_library)
            .transpose()?
            .transpose()
        {
            Ok(library) => library,
            Err(failure) => return Ok(Err(failure)),
        };
        let failure = match compile(&self.code, library.as_deref(), time)? {
            Built::Artifact {
                bytes: mut entry,
                time,
            } => {
                entry.extend((time.as_micros() as u64).to_le_bytes());
                if self.rules == Rules::Own || time <= LONGEST_REMEMBERED_COMPILE {
                    cache.put(key, &entry);
                }
                return Ok(Ok(from_entry(entry)));
            }
            Built::Errors(errors) => {
                let errors = self.form.locate(errors, self.source);
                match outside_reads::in_errors(&errors) {
                    Some(refusal) => RunFailure::Refused(refusal.into()),
                    None => RunFailure::CompileError(errors),
                }
            }
            Built::ReadElsewhere(what) => {
                RunFailure::Refused(outside_reads::in_dep_info(&what).into())
            }
            Built::TimedOut => RunFailure::CompileTimeout(time),
        };
        Ok(Err(failure))
    }
}

/// Why this source is not even given to rustc.
pub(super) fn refusal(source: &Source) -> Option<RunFailure> {
    if source.text().is_empty() {
        let empty = Diagnostic::unplaced("the file is empty");
        return Some(RunFailure::CompileError(vec![empty]));
    }
    outside_reads::in_tokens(source).map(|refusal| RunFailure::Refused(refusal.into()))
}

/// Threads that need the same library wait for one compilation of it.
pub(super) fn compiled_library(library: &Library) -> Result<Result<Arc<[u8]>, RunFailure>> {
    type LibraryCell = Arc<OnceCell<Result<Arc<[u8]>, Diagnostic>>>;
    static SLOTS: Mutex<BTreeMap<Key, LibraryCell>> = Mutex::new(BTreeMap::new());
    let mut slots = SLOTS.lock().unwrap_or_else(PoisonError::into_inner);
    let slot = slots.entry(library.code.key()?).or_default().clone();
    drop(slots);
    let compiled = slot.get_or_try_init(|| {
        let compiled = compile_trusted(&library.code)?;
        Ok::<_, Error>(compiled.map(Arc::from).map_err(|error| error.diagnostic))
    })?;
    match (compiled, &library.stated_in) {
        (Ok(artifact), _) => Ok(Ok(artifact.clone())),
        (Err(error), None) => {
            let problem = format!("rustc cannot build this solution's signature: {error}");
            Ok(Err(RunFailure::CompileError(vec![Diagnostic::unplaced(
                problem,
            )])))
        }
        (Err(error), Some(manifest)) => {
            let problem = format!(
                "rustc cannot build the `signature`: {error}; where the result borrows, name the \
                 lifetime, as in `for<'a> fn(&'a str, &str) -> &'a str`"
            );
            Err(Error::file(manifest, problem))
        }
    }
}
