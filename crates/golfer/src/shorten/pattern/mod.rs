//! Rules that are written as data, in `patterns/*.txt`. `docs/rules.md` gives the notation.
//!
//! `load` reads and checks them, `matcher` finds a line's left side, and `template` writes its right.

mod load;
mod matcher;
mod template;
#[cfg(test)]
pub(super) mod tests;

use std::ops::Range;
use std::sync::LazyLock;

use golf_source::syntax::encloses;
pub(super) use load::load;
use matcher::{Captures, Match};
use template::Template;

use super::edit::{Draft, Edit, Replacement};
use super::rule::Rule;
use super::types::TypeClass;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../patterns/", $name)))),*] };
}

pub(super) static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    let files = files![
        "arithmetic.txt",
        "branches.txt",
        "calls.txt",
        "guesses.txt",
        "iterators.txt",
        "loops.txt",
        "strings.txt",
        "variables.txt"
    ];
    let each = files.map(|(name, text)| load(name, text).unwrap_or_else(|error| panic!("{error}")));
    each.into_iter().flatten().collect()
});

pub(super) struct Pattern {
    pub(super) rule: Rule,
    /// Its file and line.
    pub(super) place: String,
    holes: Vec<Hole>,
    head: Line,
    /// Its `and` lines. One must match each use of the variable in the hole `$variable`.
    uses: Vec<Line>,
    /// Its `also` lines, which apply wherever they match.
    others: Vec<Line>,
}

struct Hole {
    name: &'static str,
    kind: HoleKind,
}

#[derive(Clone, PartialEq)]
enum HoleKind {
    /// If a class is given and the type is known, it must be of that class.
    Expression(Option<TypeClass>),
    Pattern,
    Type,
    Name,
    /// The start of a path, such as `std::iter::`, or nothing.
    Path,
    /// A name that is being bound, with any `&` before it.
    Variable,
    Literal,
    /// A literal of type `char`.
    Letter,
    /// Any tokens in balanced brackets, or none.
    Tokens,
    OneOf(Vec<&'static str>),
    /// Only on the right: a name that the draft does not use.
    New,
}

/// A part of a line's left side. A hole is known by its place in the pattern's list.
enum Piece {
    Token(&'static str),
    Hole(usize),
    MaybeToken(&'static str),
    /// `:T`, or nothing.
    MaybeType,
    /// `::<T>`, or nothing.
    MaybeTurbofish,
}

struct Line {
    left: Vec<Piece>,
    right: Template,
}

impl Pattern {
    pub(super) fn edits(&self, draft: &Draft) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (change, captures) in self.head_changes(draft) {
            let Some(mut changes) = self.use_changes(draft, &captures, change.0.end) else {
                continue;
            };
            changes.push(change);
            self.add_other_changes(draft, &mut changes);
            edits.push(draft.edit(self.rule, changes));
        }
        edits
    }

    /// What its first line can do, each with what the holes stand for.
    pub(super) fn head_changes(&self, draft: &Draft) -> Vec<(Replacement, Captures)> {
        let matches = self.matches(draft, &self.head, &vec![None; self.holes.len()]);
        let change =
            |found: Match| Some((self.change(draft, &self.head, &found, 0)?, found.captures));
        matches.into_iter().filter_map(change).collect()
    }

    /// Adds the changes of its `also` lines, where those overlap no other.
    pub(super) fn add_other_changes(&self, draft: &Draft, changes: &mut Vec<Replacement>) {
        for line in &self.others {
            for found in self.matches(draft, line, &vec![None; self.holes.len()]) {
                let is_free = |(new, _): &Replacement| {
                    (changes.iter()).all(|(old, _)| old.end <= new.start || new.end <= old.start)
                };
                changes.extend(self.change(draft, line, &found, 0).filter(is_free));
            }
        }
    }

    /// `None` unless an `and` line matches each use of the variable after the byte `from`.
    fn use_changes(
        &self,
        draft: &Draft,
        captures: &Captures,
        from: usize,
    ) -> Option<Vec<Replacement>> {
        if self.uses.is_empty() {
            return Some(Vec::new());
        }
        let hole = self
            .holes
            .iter()
            .position(|hole| hole.name == load::VARIABLE)?;
        let variable = (draft.bindings()).declared_at(&draft.bytes_of(captures[hole].as_ref()?))?;
        let matches = Vec::from_iter(
            self.uses
                .iter()
                .map(|line| self.matches(draft, line, captures)),
        );
        let mut changes: Vec<Replacement> = Vec::new();
        for used in variable.places() {
            let end = changes.last().map_or(from, |(place, _)| place.end);
            if used.start < end {
                continue;
            }
            let fits = |bytes: &Range<usize>| encloses(bytes, &used) && bytes.start >= end;
            let change = self.uses.iter().zip(&matches).find_map(|(line, matches)| {
                let around = matches
                    .iter()
                    .filter(|found| fits(&draft.bytes_of(&found.tokens)));
                self.change(
                    draft,
                    line,
                    around.max_by_key(|found| found.tokens.len())?,
                    changes.len(),
                )
            })?;
            changes.push(change);
        }
        Some(changes).filter(|changes| !changes.is_empty())
    }

    /// The line's right side, with the brackets or the `;` that its place needs. `number` is for `$#`.
    fn change(
        &self,
        draft: &Draft,
        line: &Line,
        found: &Match,
        number: usize,
    ) -> Option<Replacement> {
        let (place, nodes) = (&found.tokens, draft.nodes());
        let new = line
            .right
            .fill(draft, &self.holes, &found.captures, number)?;
        let text = |index: usize| draft.tokens.get(index).map_or("", |token| token.text);
        let is_ended = new.is_empty() || matches!(text(place.end), ";" | "}");
        let with = match (
            nodes.are_statements(place),
            nodes.expressions.contains(place),
        ) {
            (true, false) if text(place.end - 1) == ";" && !new.is_empty() => new + ";",
            (true, _) if is_ended => new,
            (true, _) => new + ";",
            (false, true)
                if text(place.start.wrapping_sub(1)) == "else"
                    || syn::parse_str::<syn::Expr>(&new).is_err() =>
            {
                format!("{{{new}}}")
            }
            (false, true) => format!("({new})"),
            (false, false) => new,
        };
        Some((draft.bytes_of(place), with))
    }
}
