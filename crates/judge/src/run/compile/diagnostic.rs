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
    /// The changes of rustc's first suggestion. They do not overlap.
    pub(crate) suggestion: Vec<(Range<usize>, String)>,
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
            suggestion: Vec::new(),
        }
    }

    /// The first byte of its place in the source.
    pub fn offset(&self) -> Option<usize> {
        self.location.as_ref().map(|location| location.offset)
    }

    /// Its place in the source, as far as the end of that line.
    pub fn bytes(&self) -> Option<Range<usize>> {
        let Location { offset, text, .. } = self.location.as_ref()?;
        Some(*offset..offset + text[1].len())
    }

    /// Each change is some bytes of the file that the error is in, and what rustc would put there.
    pub fn suggestion(&self) -> &[(Range<usize>, String)] {
        &self.suggestion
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
    suggestion_applicability: Option<String>,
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

    /// `None` unless it points at `source`, which is how `file` starts.
    pub(in crate::run) fn in_file(&self, file: &str, source: &Source) -> Option<Diagnostic> {
        let (own, bytes) = self.place.clone()?;
        (own == file && bytes.end <= source.text().len()).then(|| Diagnostic {
            location: Some(Location::of(source, bytes)),
            ..self.diagnostic.clone()
        })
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
                suggestion: (help.clone())
                    .find_map(|help| help.changes(&own?.file_name))
                    .unwrap_or_default(),
                help: help.map(Message::as_help).collect(),
                other_labels: others.filter_map(|span| span.label.clone()).collect(),
                ..Diagnostic::unplaced(&message.message)
            },
        }
    }
}

impl Message {
    /// Rustc lists the parts of one suggestion and its rivals alike, and only rivals overlap.
    fn changes(&self, file: &str) -> Option<Vec<(Range<usize>, String)>> {
        let mut changes: Vec<(Range<usize>, String)> = Vec::new();
        for span in &self.spans {
            let is_complete = span.suggestion_applicability.as_deref() != Some("HasPlaceholders");
            let text = span.suggested_replacement.clone();
            let text = text.filter(|_| is_complete && span.file_name == file)?;
            let bytes = span.byte_start..span.byte_end;
            let is_rival = |(other, _): &(Range<usize>, _)| {
                *other == bytes || other.start < bytes.end && bytes.start < other.end
            };
            if changes.iter().any(is_rival) {
                break;
            }
            changes.push((bytes, text));
        }
        Some(changes).filter(|changes| !changes.is_empty())
    }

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
