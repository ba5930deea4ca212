//! The exercises of `golf learn`, and a student's way through them.
//!
//! An exercise is a challenge's folder with two solutions, `start` and `answer`, and an `exercise.toml`.

mod workbook;

use std::collections::BTreeMap;
use std::path::Path;

use golf_judge::{Challenge, Judge, Note, SolutionsFolder};
use golf_source::error::suggest;
use golf_source::{Error, Result, Source, text};
use serde::Deserialize;
pub(crate) use workbook::{Progress, Workbook};

/// The name of a teacher's folder of exercises.
const EXERCISES: &str = "exercises";
const SETTINGS: &str = "exercise.toml";

#[derive(rust_embed::Embed)]
#[folder = "exercises"]
#[include = "*.{rs,md,toml}"]
#[exclude = "**/.*"]
struct BuiltIn;

/// In the order of their names. There is at least one.
pub(crate) struct Course(Vec<Exercise>);

pub(crate) struct Exercise {
    pub(crate) challenge: Challenge,
    /// The most bytes that count as done.
    pub(crate) par: usize,
    pub(crate) hints: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    par: usize,
    hints: Vec<String>,
}

impl Course {
    /// Golf's own exercises, and those of the nearest `exercises/` at or above `start`, which win
    /// where a name is the same.
    pub(crate) fn find(start: &Path) -> Result<Self> {
        let file =
            |name: std::borrow::Cow<str>| Some((name.to_string(), BuiltIn::get(&name)?.data));
        let mut challenges =
            SolutionsFolder::built_in(BuiltIn::iter().filter_map(file)).challenges()?;
        // Other tools keep an `exercises` too.
        let is_ours = |folder: &Path| {
            let mut entries = folder.read_dir().into_iter().flatten().flatten();
            entries.any(|entry| {
                [SETTINGS, "start.rs"]
                    .iter()
                    .any(|file| entry.path().join(file).exists())
            })
        };
        let mut folders = start.ancestors().map(|dir| dir.join(EXERCISES));
        if let Some(folder) = folders.find(|folder| is_ours(folder)) {
            challenges.extend(SolutionsFolder::at(&folder).challenges()?);
        }
        let by_name = BTreeMap::from_iter(
            challenges
                .into_iter()
                .map(|each| (each.name().to_owned(), each)),
        );
        Ok(Self(
            by_name
                .into_values()
                .map(Exercise::read)
                .collect::<Result<_>>()?,
        ))
    }

    pub(crate) fn exercises(&self) -> &[Exercise] {
        &self.0
    }

    /// By its whole name, or by either side of its first hyphen: `2` and `byte-string` both name `02-byte-string`.
    pub(crate) fn named(&self, wanted: &str) -> Result<&Exercise> {
        let wanted = wanted.strip_suffix(".rs").unwrap_or(wanted);
        let is_part = |exercise: &&Exercise| {
            exercise
                .name()
                .split_once('-')
                .is_some_and(|(number, rest)| {
                    rest == wanted
                        || number.trim_start_matches('0') == wanted.trim_start_matches('0')
                })
        };
        let whole = self.0.iter().find(|exercise| exercise.name() == wanted);
        whole
            .or_else(|| self.0.iter().find(is_part))
            .ok_or_else(|| {
                let names =
                    Vec::from_iter(self.0.iter().map(|exercise| exercise.name().to_owned()));
                Error::Request(format!(
                    "there is no exercise `{wanted}`; {}",
                    suggest(wanted, &names)
                ))
            })
    }

    /// The first that is not done, starting at the current one and going round.
    pub(crate) fn unfinished(&self, progress: &Progress) -> Option<&Exercise> {
        let is_earlier = |exercise: &Exercise| exercise.name() < &*progress.current;
        let (earlier, rest) = self.0.split_at(self.0.partition_point(is_earlier));
        rest.iter()
            .chain(earlier)
            .find(|exercise| !progress.is_done(exercise))
    }

    /// The one after `exercise`, or the first after the last.
    pub(crate) fn after(&self, exercise: &Exercise) -> &Exercise {
        let next = self.0.iter().find(|other| other.name() > exercise.name());
        next.unwrap_or(&self.0[0])
    }
}

impl Exercise {
    fn read(challenge: Challenge) -> Result<Self> {
        let path = challenge.path(SETTINGS);
        let Some(content) = challenge.text_file(SETTINGS)? else {
            return Err(Error::file(
                &path,
                "it is missing; write one with a `par` and `hints`",
            ));
        };
        let Settings { par, hints } = toml::from_str(&content).map_err(|error| {
            let line = text::line_at(&content, error.span().map_or(0, |span| span.start));
            let advice = "give `par` as a number, and `hints` as a list of texts";
            Error::file(&path, format!("line {line}: {}; {advice}", error.message()))
        })?;
        Ok(Self {
            challenge,
            par,
            hints,
        })
    }

    pub(crate) fn name(&self) -> &str {
        self.challenge.name()
    }

    /// Without any signature of its own, since a student's file has the manifest's.
    pub(crate) fn start(&self) -> Result<Source> {
        self.challenge.solution("start")?.code()
    }

    /// The model answer, and its note.
    pub(crate) fn answer(&self) -> Result<(Source, Option<Note>)> {
        let answer = self.challenge.solution("answer")?;
        Ok((answer.code()?, answer.note()?))
    }

    /// What keeps it from being a fair exercise.
    pub(crate) fn faults(&self) -> Result<Vec<String>> {
        let (judge, par) = (Judge::new(self.challenge.clone())?, self.par);
        let (start, (answer, _)) = (self.start()?, self.answer()?);
        let mut faults = Vec::new();
        for source in [&start, &answer] {
            let outcome = judge.check(source)?;
            faults.extend((!outcome.passed()).then(|| outcome.to_string()));
        }
        let (start, answer) = (start.bytes(), answer.bytes());
        if start <= par {
            faults.push(format!(
                "start.rs has {start} bytes, which already meets the par of {par}"
            ));
        }
        if answer > par {
            faults.push(format!(
                "answer.rs has {answer} bytes, which misses the par of {par}"
            ));
        }
        Ok(faults)
    }
}
