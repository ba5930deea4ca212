//! Running a program that golf wrote itself, outside any challenge.

use std::time::Duration;

use super::build::Builder;
use super::executable::Job;
use super::frames::Frames;
use super::{Fault, Profile};
use crate::collection::manifest::Manifest;
use crate::collection::wire;
use crate::source::edition::Edition;
use crate::{Result, Source, Value};

/// Fails unless there is a working `rustc`.
pub(crate) fn require_rustc() -> Result<()> {
    Builder::new().map(drop)
}

/// What the program prints.
pub(crate) fn run_program(
    source: &Source,
    edition: Edition,
    profile: Profile,
) -> Result<Result<String, Fault>> {
    let mut manifest = Manifest::bare_program();
    manifest.edition = edition;
    manifest.limits.compile_time = Duration::from_secs(120);
    manifest.limits.output = 64 << 20;
    let executable = match Builder::new()?.solution(&manifest, source, profile)? {
        Ok(executable) => executable,
        Err(fault) => return Ok(Err(fault)),
    };
    let no_input = Frames::from_iter([wire::encode(&[
        Value::List(Vec::new()),
        Value::Text(String::new()),
    ])]);
    Ok(
        match executable.results(Job::new(&no_input, manifest.limits))? {
            (_, Some(fault)) => Err(fault),
            (results, None) => Ok(String::from_utf8_lossy(
                wire::decode_text(results.get(0)).unwrap_or_default(),
            )
            .into()),
        },
    )
}
