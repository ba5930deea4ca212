//! Rustc's errors, and where in a golfer's file they point.

use std::ops::Range;

use golf_source::{Error, Result, Source, text};
use serde::Deserialize;

/// What rustc, and so `file!()` and a panic, calls a solution.
pub(in crate::run) const SOLUTION_FILE: &str = "solution.rs";
/// The same under code.golf's rules.
pub(in crate::run) const CODE_GOLF_FILE: &str = "code.rs";

pub(in crate::run) fn is_solution_file(name: &str) -> bool {
    [SOLUTION_FILE, CODE_GOLF_FILE].contains(&name)
}

/// Something wrong with a source file.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub(crate) message: String,
    pub(crate) location: Option<Location>,
    /// What to say at the location.
    pub(crate) label: Option<String>,
    pub(crate) help: Vec<String>,
    /// What rustc says at other places.
    pub(crate) other_labels: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Location {
    /// From 1.
    pub(crate) line: usize,
    /// Its first byte.
    offset: usize,
    /// The line's text before the place, at it, and after it.
    pub(crate) text: [String; 3],
}

impl Diagnostic {
    pub(crate) fn unplaced(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            location: None,
            label: None,
            help: Vec::new(),
            other_labels: Vec::new(),
        }
    }

    /// The first byte of its place in the source.
    pub fn offset(&self) -> Option<usize> {
        self.location.as_ref().map(|location| location.offset)
    }

    /// Its message, and then its labels.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let labels = self.label.iter().chain(&self.other_labels);
        [&self.message]
            .into_iter()
            .chain(labels)
            .map(String::as_str)
    }
}

impl Location {
    pub(in crate::run) fn of(source: &Source, bytes: Range<usize>) -> Self {
        let code = source.text();
        let (before, rest) = code.split_at(text::character_start(code, bytes.start));
        let rest = rest.split('\n').next().unwrap_or_default();
        let (at, after) = rest.split_at(text::character_start(rest, bytes.len()));
        let line_start = before.rsplit('\n').next().unwrap_or_default();
        Self {
            line: text::line_at(before, before.len()),
            offset: before.len(),
            text: [line_start, at, after].map(str::to_owned),
        }
    }

    /// From 1, in characters, as rustc and editors count.
    pub(crate) fn column(&self) -> usize {
        self.text[0].chars().count() + 1
    }
}

/// An error as rustc reports it, placed in the files that rustc was given.
pub(in crate::run) struct RustcError {
    pub(in crate::run) place: Option<(String, Range<usize>)>,
    pub(in crate::run) diagnostic: Diagnostic,
}

#[derive(Deserialize)]
struct Message {
    message: String,
    level: String,
    spans: Vec<Span>,
    children: Vec<Message>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    is_primary: bool,
    label: Option<String>,
    suggested_replacement: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl RustcError {
    pub(in crate::run) fn unplaced(message: impl Into<String>) -> Self {
        Self {
            place: None,
            diagnostic: Diagnostic::unplaced(message),
        }
    }

    /// Where in the golfer's own text it points, unless that is in code that the judge added.
    pub(in crate::run) fn location_in(&self, source: &Source) -> Option<Location> {
        let (file, bytes) = self.place.as_ref()?;
        let is_own = is_solution_file(file) && bytes.start <= source.text().len();
        is_own.then(|| Location::of(source, bytes.clone()))
    }

    pub(in crate::run) fn placed_in(self, source: &Source) -> Diagnostic {
        Diagnostic {
            location: self.location_in(source),
            ..self.diagnostic
        }
    }

    /// The errors of a failed compilation: at least one.
    pub(in crate::run) fn parse_all(stderr: &str) -> Result<Vec<Self>> {
        let mut errors = Vec::new();
        let mut first_plain_line = None;
        for line in stderr.lines() {
            match serde_json::from_str::<Message>(line) {
                Ok(found) if found.message.starts_with("linker `") => {
                    return Err(Error::Request(format!(
                        "rustc cannot link: {}; install a C compiler, such as gcc",
                        found.message
                    )));
                }
                Ok(found) if found.message.starts_with("aborting due to") => {}
                Ok(found) if found.level.starts_with("error") => errors.push(found.into()),
                Ok(_) => {}
                Err(_) => {
                    first_plain_line =
                        first_plain_line.or(Some(line).filter(|line| !line.is_empty()))
                }
            }
        }
        if errors.is_empty() {
            errors.push(Self::unplaced(format!(
                "rustc died: {}",
                first_plain_line.unwrap_or("it was killed")
            )));
        }
        Ok(errors)
    }
}

impl From<Message> for RustcError {
    fn from(message: Message) -> Self {
        let primary = message.spans.iter().find(|span| span.is_primary);
        // An error inside a macro of the standard library belongs to its call.
        let mut calls = std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
        let own = calls.find(|span| !span.file_name.contains('/'));
        let help = message
            .children
            .iter()
            .filter(|child| child.level == "help");
        let others = message.spans.iter().filter(|span| !span.is_primary);
        Self {
            place: own.map(|span| (span.file_name.clone(), span.byte_start..span.byte_end)),
            diagnostic: Diagnostic {
                label: primary.and_then(|span| span.label.clone()),
                help: help.map(Message::as_help).collect(),
                other_labels: others.filter_map(|span| span.label.clone()).collect(),
                ..Diagnostic::unplaced(&message.message)
            },
        }
    }
}

impl Message {
    fn as_help(&self) -> String {
        let replacement = match &self.spans[..] {
            [only] => only.suggested_replacement.as_deref().map(str::trim),
            _ => None,
        };
        match replacement.filter(|text| !text.is_empty()) {
            Some(text) => format!("{}: `{text}`", self.message),
            None => self.message.clone(),
        }
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "line {}, column {}: ", location.line, location.column())?;
        }
        f.write_str(&self.message)?;
        self.label
            .iter()
            .try_for_each(|label| write!(f, " ({label})"))
    }
}
