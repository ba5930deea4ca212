//! Reads what arguments name: the collection, a challenge, source files, inputs and times.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use golf::Collection;
use golf_judge::collection::SOLUTIONS;
use golf_judge::{Challenge, Judge, Value};
use golf_source::language::require_rust;
use golf_source::text::{self, is_stdin};
use golf_source::{Error, Result, Source};

use super::output;
use super::status::Status;

pub(super) fn collection() -> Result<Collection> {
    // Starting from a relative path keeps the paths in messages short.
    if Path::new(SOLUTIONS).is_dir() {
        return Ok(Collection::find(""));
    }
    Ok(Collection::find(working_directory()?))
}

pub(super) fn working_directory() -> Result<PathBuf> {
    std::env::current_dir().map_err(|cause| Error::cannot("find the working directory", cause))
}

/// Also warns about any setting or file of the challenge that has no effect.
pub(super) fn load_challenge(name: &str) -> Result<Challenge> {
    let challenge = collection()?.challenge(name)?;
    challenge.warnings().iter().for_each(output::warn);
    Ok(challenge)
}

/// Reads Rust from a file named on the command line.
pub(super) fn read_source(path: &Path) -> Result<Source> {
    require_rust(path)?;
    read_any_language(path)
}

/// `-` is stdin.
pub(super) fn read_any_language(path: &Path) -> Result<Source> {
    match is_stdin(path) {
        true => Ok(Source::new(path, &text::read_from(io::stdin(), path)?)),
        false => Source::read(path),
    }
}

/// The text of a file, or of stdin for `-`, and what messages call it.
pub(super) fn read_text(path: &Path) -> Result<(String, &Path)> {
    if !is_stdin(path) {
        return Ok((text::read(path)?, path));
    }
    let name = Path::new("stdin");
    Ok((text::read_from(io::stdin(), name)?, name))
}

/// Returns the files that could be read, and prints an error for each of the others.
pub(super) fn read_each(
    paths: &[impl AsRef<Path>],
    read: impl Fn(&Path) -> Result<Source>,
) -> (Vec<Source>, Status) {
    let (mut sources, mut status) = (Vec::new(), Status::Success);
    for path in paths {
        match read(path.as_ref()) {
            Ok(source) => sources.push(source),
            Err(error) => status = output::complain(&error),
        }
    }
    (sources, status)
}

/// Parses the value of an option that takes a time.
pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.trim_end_matches('s').parse() {
        Ok(seconds @ 0.0..=1e9) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds"),
    }
}

/// An input from the command line and, for a program, from whatever is piped in.
pub(super) fn valid_input(judge: &Judge, arguments: &[String]) -> Result<Vec<Value>> {
    let challenge = judge.challenge();
    let mut input = challenge.parse_input(arguments)?;
    if challenge.manifest.uses_stdin() && !io::stdin().is_terminal() {
        input[1] = Value::Text(text::read_from(io::stdin(), Path::new("stdin"))?);
    }
    match judge
        .validate(std::slice::from_ref(&input))?
        .pop()
        .flatten()
    {
        Some(why) => Err(Error::Request(format!(
            "that is not a valid input for {}: {why}",
            challenge.name()
        ))),
        None => Ok(input),
    }
}
