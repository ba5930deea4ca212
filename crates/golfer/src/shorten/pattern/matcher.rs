//! Finds a line's left side among a draft's tokens.

use std::ops::Range;

use golf_source::cutoff;
use golf_source::tokens::{Kind, Token};

use super::{Hole, HoleKind, Line, Pattern, Piece};
use crate::shorten::edit::Draft;

/// The tokens that each hole stands for.
pub(super) type Captures = Vec<Option<Range<usize>>>;

pub(super) struct Match {
    pub(super) tokens: Range<usize>,
    pub(super) captures: Captures,
}

struct Matcher<'a> {
    draft: &'a Draft<'a>,
    holes: &'a [Hole],
    captures: Captures,
    /// The token at which the present attempt began.
    start: usize,
    found: Vec<Match>,
}

impl Pattern {
    /// Some holes may be `known` already.
    pub(super) fn matches(&self, draft: &Draft, line: &Line, known: &Captures) -> Vec<Match> {
        let is_missing =
            |piece: &Piece| matches!(piece, Piece::Token(token) if !draft.has_token(token));
        if line.left.iter().any(is_missing) {
            return Vec::new();
        }
        let mut matcher = Matcher {
            draft,
            holes: &self.holes,
            captures: known.clone(),
            start: 0,
            found: Vec::new(),
        };
        for start in 0..draft.tokens.len() {
            cutoff::check();
            matcher.start = start;
            matcher.find(&line.left, start);
        }
        // With an expression at either end, it must match a whole node: `$a==0` is not in `x+y==0` at `y`.
        let is_open = |piece: &Piece| matches!(*piece, Piece::Hole(hole) if matches!(self.holes[hole].kind, HoleKind::Expression(_)));
        let has_open_end = is_open(&line.left[0]) || is_open(&line.left[line.left.len() - 1]);
        matcher.found.retain(|Match { tokens, .. }| {
            let nodes = draft.nodes();
            let is_whole = nodes.expressions.contains(tokens) || nodes.are_statements(tokens);
            !tokens.is_empty() && (is_whole || !has_open_end)
        });
        matcher.found
    }
}

impl<'a> Matcher<'a> {
    fn text(&self, index: usize) -> Option<&'a str> {
        self.draft.tokens.get(index).map(|token| token.text)
    }

    /// Notes each way in which `pieces` match the tokens from `at`.
    fn find(&mut self, pieces: &[Piece], at: usize) {
        let Some((piece, rest)) = pieces.split_first() else {
            let (tokens, captures) = (self.start..at, self.captures.clone());
            return self.found.push(Match { tokens, captures });
        };
        let types = &self.draft.nodes().types;
        match *piece {
            Piece::Token(wanted) => {
                // A block's last `;` is optional.
                let at = at + usize::from(wanted == "}" && self.text(at) == Some(";"));
                if self.text(at) == Some(wanted) {
                    self.find(rest, at + 1);
                }
            }
            Piece::MaybeToken(wanted) => {
                self.find(rest, at + usize::from(self.text(at) == Some(wanted)))
            }
            Piece::MaybeType if self.text(at) == Some(":") => types
                .ends(at + 1)
                .into_iter()
                .for_each(|end| self.find(rest, end)),
            Piece::MaybeTurbofish if self.text(at) == Some("::") => types
                .ends(at + 2)
                .into_iter()
                .for_each(|end| self.find(rest, end + 1)),
            Piece::MaybeType | Piece::MaybeTurbofish => self.find(rest, at),
            Piece::Hole(hole) => match self.captures[hole].clone() {
                Some(earlier) => {
                    let end = at + earlier.len();
                    if earlier.zip(at..).all(|(a, b)| self.text(a) == self.text(b)) {
                        self.find(rest, end);
                    }
                }
                None => {
                    cutoff::check();
                    for end in self.ends(&self.holes[hole].kind, at) {
                        self.captures[hole] = Some(at..end);
                        self.find(rest, end);
                    }
                    self.captures[hole] = None;
                }
            },
        }
    }

    /// Where a hole that starts at this token can end.
    fn ends(&self, kind: &HoleKind, at: usize) -> Vec<usize> {
        let (draft, nodes) = (self.draft, self.draft.nodes());
        let rest = draft.tokens.get(at..).unwrap_or_default();
        let Some(first) = rest.first() else {
            return Vec::new();
        };
        let one = |index: usize, kind| {
            let fits = rest.get(index).is_some_and(|token| token.kind == kind);
            Vec::from_iter(fits.then_some(at + index + 1))
        };
        match kind {
            HoleKind::Expression(class) => {
                let mut ends = nodes.expressions.ends(at);
                if let Some(class) = class {
                    ends.retain(|&end| {
                        draft
                            .types
                            .may_be(&draft.text[draft.bytes_of(&(at..end))], *class)
                    });
                }
                ends
            }
            HoleKind::Pattern => nodes.patterns.ends(at),
            HoleKind::Type => nodes.types.ends(at),
            HoleKind::Name => one(0, Kind::Word),
            HoleKind::Letter if !first.text.starts_with('\'') => Vec::new(),
            HoleKind::Literal | HoleKind::Letter => one(0, Kind::Literal),
            HoleKind::Path if at > 0 && self.text(at - 1) == Some("::") => Vec::new(),
            HoleKind::Path => {
                let segments = rest
                    .chunks_exact(2)
                    .take_while(|pair| pair[0].kind == Kind::Word && pair[1].text == "::");
                Vec::from_iter((0..=segments.count()).map(|count| at + 2 * count))
            }
            HoleKind::Variable => one(usize::from(first.text.starts_with('&')), Kind::Word),
            HoleKind::OneOf(choices) => {
                Vec::from_iter(choices.contains(&first.text).then_some(at + 1))
            }
            HoleKind::Tokens if first.kind == Kind::Close => vec![at],
            HoleKind::Tokens => {
                let inside = rest.iter().take_while(|token| token.depth >= first.depth);
                let is_last =
                    |token: &Token| token.depth == first.depth && token.kind != Kind::Open;
                let ends = inside.zip(at + 1..).filter(|(token, _)| is_last(token));
                Vec::from_iter([at].into_iter().chain(ends.map(|(_, end)| end)))
            }
            HoleKind::New => Vec::new(),
        }
    }
}
