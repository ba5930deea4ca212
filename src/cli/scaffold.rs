//! Writes starter files, and never over an existing one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::output;
use crate::collection::manifest::Kind;
use crate::{Error, Result, render};

macro_rules! template {
    ($folder:literal: $($file:literal),*) => {
        &[$(($file, include_str!(concat!("../../templates/", $folder, "/", $file)))),*]
    };
}

const FUNCTION: &[(&str, &str)] = template!("function": "challenge.toml", "README.md", "straightforward.rs", "straightforward.md");
const PROGRAM: &[(&str, &str)] =
    template!("program": "challenge.toml", "README.md", "straightforward.rs", "straightforward.md");

/// Makes `folder` a small challenge that passes as it stands.
pub(super) fn challenge(folder: &Path, kind: Kind) -> Result<()> {
    if let Some(parent) = folder.parent() {
        fs::create_dir_all(parent).map_err(Error::io("create", parent))?;
    }
    fs::create_dir(folder).map_err(|cause| refusal(folder, cause))?;
    let files = match kind {
        Kind::Function => FUNCTION,
        Kind::Program => PROGRAM,
    };
    // All are written before any is announced, as printing can fail.
    for (name, content) in files {
        write(&folder.join(name), content)?;
    }
    files
        .iter()
        .try_for_each(|(name, _)| announce(&folder.join(name)))
}

pub(super) fn file(path: &Path, content: &str) -> Result<()> {
    write(path, content)?;
    announce(path)
}

fn write(path: &Path, content: &str) -> Result<()> {
    let mut file = File::create_new(path).map_err(|cause| refusal(path, cause))?;
    file.write_all(content.as_bytes())
        .map_err(Error::io("write", path))
}

fn announce(path: &Path) -> Result<()> {
    output::print(&format!("created {}\n", render::path(path))).map(drop)
}

fn refusal(path: &Path, cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::AlreadyExists => Error::file(path, "it already exists; choose another name"),
        _ => Error::io("create", path)(cause),
    }
}
