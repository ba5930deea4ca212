//! Asks rustc for the types of the gaps, and of all that they can read.
//!
//! The lint against `drop(&x)` names the type of `x`, once inference is over. With that lint denied,
//! rustc reports every type and stops before it generates code.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use golf_judge::run::{Diagnostic, Host};
use golf_source::{Error, Result, Source};

use super::gaps::{Place, error_at};
use super::layout::Layout;
use super::splice::{Splice, Spliced};

/// What a piece of the probe asks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Query {
    /// The type of the gap at this place.
    Gap(usize),
    /// The type of the operand that starts at this byte.
    Operand(usize),
    /// The type of one of a place's reads.
    Read(usize, usize),
    /// Gives one of a place's reads the gap's type, if its own is still open, as using it there would.
    Unify(usize, usize),
}

pub(super) type Types = HashMap<Query, syn::Type>;

/// A sketch with its placeholders.
pub(super) struct Probe<'a> {
    pub(super) host: &'a Host<'a>,
    pub(super) sketch: &'a Source,
    pub(super) places: &'a [Place],
    pub(super) plain: &'a Spliced,
    pub(super) layout: &'a Layout,
}

/// What earlier attempts have shown.
#[derive(Default)]
struct Lessons {
    /// These stand in the way of compiling, as a variable has moved or has another type.
    dropped: HashSet<Query>,
    /// The places whose gap is no integer.
    bools: HashSet<usize>,
}

impl Probe<'_> {
    pub(super) fn types(&self) -> Result<Types> {
        let mut lessons = Lessons::default();
        loop {
            let (probe, queries) = self.write(&lessons);
            let query_at =
                |error: &Diagnostic| queries.get(&probe.edit_at(error.offset()?)?).copied();
            let (mut types, mut errors) = (Types::new(), Vec::new());
            for diagnostic in self
                .host
                .judge
                .compile_errors(&self.sketch.with_text(&probe.text))?
            {
                match query_at(&diagnostic).zip(named_type(&diagnostic)) {
                    Some((query, ty)) => {
                        types.extend(syn::parse_str(ty).ok().map(|ty| (query, ty)))
                    }
                    None => errors.push(diagnostic),
                }
            }
            if errors.is_empty() {
                return Ok(types);
            }
            let before = lessons.dropped.len() + lessons.bools.len();
            for error in &errors {
                match query_at(error) {
                    Some(query @ (Query::Read(..) | Query::Unify(..))) => {
                        _ = lessons.dropped.insert(query)
                    }
                    _ if error
                        .texts()
                        .any(|text| text.contains("`bool") || text.contains("bool`")) =>
                    {
                        let offset = error.offset().map(|offset| probe.old_offset(offset));
                        lessons.bools.extend(
                            offset.and_then(|offset| self.nearest(offset, Place::has_open_type)),
                        );
                    }
                    _ => {}
                }
            }
            // An error in the sketch's own code may be the probe's doing too: blame it bit by bit.
            let names = |place: usize, read: usize| {
                let name = format!("`{}`", self.layout.places[place].reads[read]);
                errors
                    .iter()
                    .flat_map(Diagnostic::texts)
                    .any(|text| text.contains(&name))
            };
            let suspects: [&dyn Fn(&Query) -> bool; 2] = [
                &|query| matches!(query, Query::Unify(..)),
                &|query| matches!(*query, Query::Read(place, read) if names(place, read)),
            ];
            for is_suspect in suspects {
                if lessons.dropped.len() + lessons.bools.len() == before {
                    lessons
                        .dropped
                        .extend(queries.values().copied().filter(is_suspect));
                }
            }
            if lessons.dropped.len() + lessons.bools.len() == before {
                let offset = errors[0].offset().map(|offset| probe.old_offset(offset));
                return Err(self.blame(&lessons, offset)?);
            }
        }
    }

    /// Of the places that pass a test, the nearest to this byte.
    fn nearest(&self, offset: usize, test: impl Fn(&Place) -> bool) -> Option<usize> {
        let open = (0..self.places.len()).filter(|&place| test(&self.places[place]));
        open.min_by_key(|&place| {
            let bytes = &self.layout.places[place].bytes;
            bytes
                .start
                .saturating_sub(offset)
                .max(offset.saturating_sub(bytes.end))
        })
    }

    /// The probe, and the query of each of its edits that has one.
    fn write(&self, lessons: &Lessons) -> (Spliced, HashMap<usize, Query>) {
        let (mut splice, mut queries) = (self.with_bools(lessons), HashMap::new());
        let mut wrap = |bytes: &Range<usize>, own: Query, place: Option<usize>| {
            let reads = place.into_iter().flat_map(|place| {
                (0..)
                    .zip(&self.layout.places[place].reads)
                    .map(move |(read, text)| (place, read, text))
            });
            let mut pieces = vec![(None, "{mut golf_value=>{".to_owned())];
            for (place, read, text) in reads.clone() {
                if self.places[place].has_open_type() && !lessons.bools.contains(&place) {
                    pieces.push((
                        Some(Query::Unify(place, read)),
                        format!("if false{{golf_value={text}}}"),
                    ));
                }
            }
            pieces.push((None, "#[deny(dropping_references)]{".into()));
            let queried =
                reads.map(|(place, read, text)| (Query::Read(place, read), text.as_str()));
            for (query, text) in queried.chain([(own, "golf_value")]) {
                pieces.push((Some(query), format!("::std::mem::drop(&{text});")));
            }
            pieces.push((None, "}golf_value}})".into()));
            splice.insert(bytes.start, "(match(");
            splice.insert(bytes.end, ")");
            for (query, text) in pieces {
                if query.is_none_or(|query| !lessons.dropped.contains(&query)) {
                    let edit = splice.insert(bytes.end, text);
                    queries.extend(query.map(|query| (edit, query)));
                }
            }
        };
        for (number, place) in self.layout.places.iter().enumerate() {
            let is_lone_constant = self.places[number].is_constant
                && self
                    .layout
                    .sites
                    .iter()
                    .any(|site| site.bytes == place.bytes);
            wrap(
                &place.bytes,
                Query::Gap(number),
                (!is_lone_constant).then_some(number),
            );
        }
        for site in &self.layout.sites {
            // A variable that is assigned to cannot be wrapped, and is among the reads.
            for operand in &site.operands[site.assigned.iter().len()..] {
                wrap(operand, Query::Operand(operand.start), None);
            }
        }
        (splice.apply(&self.plain.text), queries)
    }

    fn with_bools(&self, lessons: &Lessons) -> Splice {
        let mut splice = Splice::default();
        for &place in &lessons.bools {
            splice.replace(self.layout.places[place].bytes.clone(), "(false)");
        }
        splice
    }

    /// The sketch's own first error, or else what it is about the probe that rustc refuses.
    fn blame(&self, lessons: &Lessons, offset: Option<usize>) -> Result<Error> {
        let plain = self.with_bools(lessons).apply(&self.plain.text);
        let own = self
            .host
            .judge
            .compile_errors(&self.sketch.with_text(&plain.text))?;
        // These lints go by the placeholders' values.
        let own = own.iter().find(|error| {
            !error
                .texts()
                .any(|text| text.starts_with("this ") && text.contains("operation will"))
        });
        Ok(match own {
            Some(error) => compile_error(
                self.sketch,
                self.plain,
                error,
                error.offset().map(|offset| plain.old_offset(offset)),
            ),
            None => {
                let problem = "a gap cannot stand in a pattern, or where a value must be known when compiling; put it in a `let`";
                let nearest = self.nearest(offset.unwrap_or(0), |_| true).unwrap_or(0);
                error_at(self.sketch, self.places[nearest].bytes.start, problem)
            }
        })
    }
}

/// `offset` is the error's place in the sketch with its placeholders.
pub(super) fn compile_error(
    sketch: &Source,
    plain: &Spliced,
    error: &Diagnostic,
    offset: Option<usize>,
) -> Error {
    let mut texts = Vec::from_iter(error.texts().take(2));
    texts.dedup_by(|label, message| message.contains(*label));
    let problem = texts.join(": ");
    let is_about_a_gap = problem.contains("`{integer}`")
        || problem.contains("found integer")
            && offset.and_then(|offset| plain.edit_at(offset)).is_some();
    let advice = if is_about_a_gap {
        "; a `?` is an integer or a bool, and a `#` an integer, so it may need a cast"
    } else {
        ""
    };
    match offset {
        Some(offset) => error_at(
            sketch,
            plain.old_offset(offset),
            format!("{problem}{advice}"),
        ),
        None => Error::file(sketch.path(), problem),
    }
}

fn named_type(diagnostic: &Diagnostic) -> Option<&str> {
    diagnostic
        .texts()
        .find_map(|text| text.strip_prefix("argument has type `&")?.strip_suffix('`'))
}
