//! One challenge's folder: its manifest, solutions and judge code.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use golf_source::error::suggest;
use golf_source::language::require_rust;
use golf_source::{Error, Result, Source};

use super::folder::Folder;
use super::manifest::{self, Inputs, Manifest, Record};
use super::signature::Type;
use super::{MANIFEST, Note, ProgramInput, own_signature};
use crate::Value;

/// A puzzle, and the solutions that compete on it.
#[derive(Clone, Debug)]
pub struct Challenge {
    name: String,
    folder: Folder,
    solutions: BTreeSet<String>,
    #[doc(hidden)]
    pub manifest: Arc<Manifest>,
}

/// A `.rs` file in a challenge's folder.
#[derive(Clone, Debug)]
pub struct Solution {
    name: String,
    folder: Folder,
    manifest: Arc<Manifest>,
}

impl Challenge {
    pub(super) fn load(name: &str, folder: Folder) -> Result<Self> {
        let path = folder.path().join(MANIFEST);
        if !folder.files()?.contains(MANIFEST) {
            let problem = "the manifest is missing; write one with a `title`, a `signature` \
                           and `[[examples]]`, or move this folder out of the collection";
            return Err(Error::file(&path, problem));
        }
        let solutions = folder.rust_stems()?;
        let manifest = manifest::read(&folder)?;
        Ok(Self {
            name: name.to_owned(),
            folder,
            solutions,
            manifest: manifest.into(),
        })
    }

    /// The name of its folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Every solution, by name.
    pub fn solutions(&self) -> Vec<Solution> {
        self.solutions.iter().map(|name| self.entry(name)).collect()
    }

    /// The solution called `name`, with or without its `.rs`.
    pub fn solution(&self, name: &str) -> Result<Solution> {
        let stem = name.strip_suffix(".rs").unwrap_or(name);
        if let Some(found) = self.solutions.get(name).or(self.solutions.get(stem)) {
            return Ok(self.entry(found));
        }
        require_rust(&self.path(name))?;
        let advice = suggest(stem, &Vec::from_iter(self.solutions.iter().cloned()));
        let folder = &self.folder;
        Err(Error::Request(format!(
            "there is no solution `{stem}` in {folder}; {advice}"
        )))
    }

    /// The solution that is trusted for inputs with no stated output.
    pub fn reference(&self) -> Option<Solution> {
        self.manifest
            .reference
            .as_deref()
            .map(|name| self.entry(name))
    }

    /// An input as someone would type it: one argument per parameter, text without
    /// quotes and lists without brackets. For a program: its arguments, and an empty stdin.
    pub fn parse_input(&self, arguments: &[String]) -> Result<Vec<Value>> {
        let Some(signature) = self.manifest.function_signature() else {
            let (args, stdin) = (arguments.to_vec(), String::new());
            return Ok(ProgramInput { args, stdin }.into_values());
        };
        let arguments = match &signature.parameters[..] {
            [Type::Text | Type::List(_)] if arguments.len() > 1 => &[arguments.join(" ")],
            _ => arguments,
        };
        let (wanted, given) = (signature.parameters.len(), arguments.len());
        if given != wanted {
            return Err(Error::Request(format!(
                "`{signature}` takes one argument per parameter: {wanted}, not {given}; \
                 write a list as 7,14 and an empty one as ''"
            )));
        }
        let parse = |(n, (ty, argument)): (usize, (&Type, &String))| {
            ty.parse_argument(argument)
                .map_err(|why| Error::Request(format!("argument {n} of `{signature}`: {why}")))
        };
        (1..)
            .zip(signature.parameters.iter().zip(arguments))
            .map(parse)
            .collect()
    }

    /// The arguments that [`Challenge::parse_input`] reads as `input`. `None` if there are none, as for a program's stdin.
    #[doc(hidden)]
    pub fn typed_input(&self, input: &[Value]) -> Option<Vec<String>> {
        let word = |value: &Value| match value {
            Value::Text(text) => text.clone(),
            Value::Char(c) => c.to_string(),
            Value::Bytes(bytes) if bytes.iter().all(u8::is_ascii_alphanumeric) => {
                String::from_utf8_lossy(bytes).into()
            }
            Value::Bytes(bytes) => format!("{bytes:?}"),
            other => other.to_string(),
        };
        let values = match self.manifest.function_signature() {
            Some(_) => input.to_vec(),
            None => input.first()?.elements()?,
        };
        let words = Vec::from_iter(values.iter().map(word));
        (self.parse_input(&words).ok()? == input).then_some(words)
    }

    /// The shortest of its published records that is in Rust.
    #[doc(hidden)]
    pub fn rust_record(&self) -> Option<&Record> {
        let records = self.manifest.records.iter();
        records
            .filter(|record| record.is_in_rust())
            .min_by_key(|record| record.bytes)
    }

    /// What its folder holds that has no effect.
    pub fn warnings(&self) -> Vec<Error> {
        let mut warnings = Vec::from_iter(self.manifest.warnings());
        let judge_files = self.folder.child("judge").files().unwrap_or_default();
        let has_generator = matches!(self.manifest.inputs, Inputs::Generator { .. });
        if judge_files.contains("generate.rs") && !has_generator {
            let problem = "it is never run; add `generator.count` to the manifest";
            warnings.push(Error::file(&self.path("judge/generate.rs"), problem));
        }
        let files = self.folder.files().unwrap_or_default().into_iter();
        warnings.extend(files.filter_map(|file| require_rust(&self.path(&file)).err()));
        warnings.extend(own_signature::file::orphans(&self.folder));
        warnings
    }

    /// It has neither a solution nor a published record to show.
    #[doc(hidden)]
    pub fn is_unsolved(&self) -> bool {
        self.solutions.is_empty() && self.manifest.records.is_empty()
    }

    /// Its README, if it has one.
    #[doc(hidden)]
    pub fn statement(&self) -> Result<Option<String>> {
        self.text_file("README.md")
    }

    /// A file in its folder, if it is there.
    #[doc(hidden)]
    pub fn text_file(&self, name: &str) -> Result<Option<String>> {
        Ok(self
            .folder
            .read_if_present(name)?
            .as_deref()
            .map(golf_source::text::normalize))
    }

    #[doc(hidden)]
    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    /// The files of `judge/`, each with its module name.
    pub(crate) fn judge_modules(&self) -> Result<Vec<(String, Source)>> {
        let folder = self.folder.child("judge");
        let module = |name: String| read_source(&folder, &name).map(|source| (name, source));
        folder.rust_stems()?.into_iter().map(module).collect()
    }

    fn entry(&self, name: &str) -> Solution {
        Solution {
            name: name.to_owned(),
            folder: self.folder.clone(),
            manifest: self.manifest.clone(),
        }
    }
}

impl Solution {
    /// The name of its file, without the `.rs`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Reads its code, and its own signature if it has one, which must be derivable.
    pub fn source(&self) -> Result<Source> {
        let code = self.code()?;
        match own_signature::file::read(&self.folder, &self.name)? {
            Some(signature) => self.manifest.sign(code, signature),
            None => Ok(code),
        }
    }

    /// Reads its code alone.
    #[doc(hidden)]
    pub fn code(&self) -> Result<Source> {
        Ok(self
            .manifest
            .rules
            .score(read_source(&self.folder, &self.name)?))
    }

    /// Reads its note, if it has one.
    pub fn note(&self) -> Result<Option<Note>> {
        let content = self.folder.read_if_present(&format!("{}.md", self.name))?;
        Ok(content.as_deref().map(Note::new))
    }
}

fn read_source(folder: &Folder, stem: &str) -> Result<Source> {
    let file = format!("{stem}.rs");
    Ok(Source::new(folder.path().join(&file), &folder.read(&file)?))
}
