//! What a note's `Trace` block says: which values are bitboards, and what some of them mean.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;

use golf_golfer::trace::{TracedValue, traceable};
use golf_judge::Note;
use golf_source::integer::Integer;
use golf_source::{Error, Source};
use serde::Deserialize;

use super::board::Board;
use super::parse_block;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TraceBlock {
    board: Option<String>,
    #[serde(default)]
    rows: Vec<String>,
    #[serde(default)]
    columns: Vec<String>,
    target: Option<String>,
    r#type: Option<String>,
    #[serde(default)]
    every: BTreeMap<String, NonZeroUsize>,
    #[serde(default)]
    except: Vec<String>,
    #[serde(default)]
    draw: Vec<String>,
    #[serde(default)]
    captions: BTreeMap<String, String>,
}

/// Expressions are stored without their whitespace. The default has no board and no captions.
#[derive(Default)]
pub struct Annotations {
    board: Option<Board>,
    /// Its last value is the squares to mark on the board or, if it is not drawn, the number of one's bit.
    target: Option<String>,
    /// Of these, only each so-manyth value is shown.
    strides: BTreeMap<String, NonZeroUsize>,
    drawn_type: Option<Integer>,
    /// Not drawn, whatever their type.
    numbers: BTreeSet<String>,
    /// Drawn, whatever their type.
    drawn: BTreeSet<String>,
    captions: BTreeMap<String, String>,
}

impl Annotations {
    /// Fails if the note names an expression that `source` does not have.
    pub fn read(source: &Source, note: Option<&Note>) -> golf_source::Result<Self> {
        let Some(block) = note.and_then(Note::trace) else {
            return Ok(Self::default());
        };
        Self::parse(&block, &traceable(source.text())?).map_err(|why| {
            let note = source.path().with_extension("md");
            Error::file(&note, format!("under Trace: {why}"))
        })
    }

    fn parse(block: &str, expressions: &[&str]) -> Result<Self, String> {
        let block: TraceBlock = parse_block(block)?;
        if block.board.is_some() != (block.r#type.is_some() || !block.draw.is_empty()) {
            return Err(
                "give `board` together with `type` or `draw`, which say what goes on it".into(),
            );
        }
        let known = BTreeSet::from_iter(expressions.iter().map(|code| without_spaces(code)));
        let find = |code: &String| {
            known.get(&without_spaces(code)).cloned().ok_or_else(|| {
                format!(
                    "the solution has no step `{code}`; copy an operation, a lookup or a call \
                     from it, without outer parentheses"
                )
            })
        };
        let drawn_type = block.r#type.map(|name| name.parse()).transpose();
        let captions = block.captions.iter();
        let captions = captions.map(|(code, caption)| Ok((find(code)?, caption.clone())));
        let strides = block
            .every
            .iter()
            .map(|(code, &stride)| Ok((find(code)?, stride)));
        let board = block
            .board
            .map(|diagram| Board::parse(&diagram, block.rows, block.columns));
        Ok(Self {
            board: board.transpose()?,
            target: block.target.as_ref().map(find).transpose()?,
            strides: strides.collect::<Result<_, String>>()?,
            drawn_type: drawn_type.map_err(|why| format!("`type`: {why}"))?,
            numbers: block.except.iter().map(find).collect::<Result<_, _>>()?,
            drawn: block.draw.iter().map(find).collect::<Result<_, _>>()?,
            captions: captions.collect::<Result<_, String>>()?,
        })
    }

    pub(super) fn caption(&self, code: &str) -> Option<String> {
        self.captions.get(&without_spaces(code)).cloned()
    }

    pub(super) fn stride(&self, code: &str) -> usize {
        self.strides
            .get(&without_spaces(code))
            .map_or(1, |stride| stride.get())
    }

    /// The board with its target marked, given the last value of each expression in a run.
    pub(super) fn board<'a>(
        &self,
        mut last_values: impl Iterator<Item = (&'a str, &'a TracedValue)>,
    ) -> Option<Board> {
        let found = last_values.find(|(code, _)| self.target == Some(without_spaces(code)));
        let target = found.and_then(|(code, value)| {
            let one_bit = || 1u128.checked_shl(value.bits()?.try_into().ok()?);
            self.bitboard(code, value).or_else(one_bit)
        });
        Some(Board {
            target: target.unwrap_or(0),
            ..self.board.clone()?
        })
    }

    /// `None` unless this value of the expression `code` is a bitboard.
    pub(super) fn bitboard(&self, code: &str, value: &TracedValue) -> Option<u128> {
        let (&TracedValue::Signed(_, ty) | &TracedValue::Unsigned(_, ty)) = value else {
            return None;
        };
        let code = without_spaces(code);
        let by_type = Some(ty) == self.drawn_type && !self.numbers.contains(&code);
        value
            .bits()
            .filter(|_| by_type || self.drawn.contains(&code))
    }
}

fn without_spaces(code: &str) -> String {
    code.split_whitespace().collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("board = '0 1'", "give `board` together with")]
    #[case("type = 'u8'", "give `board` together with")]
    #[case("board = '0 1'\ntype = 'int'", "`type`: give an integer type")]
    #[case("board = '0 128'\ntype = 'u8'", "`board` has `128`")]
    #[case("board = ''\ntype = 'u8'", "give `board` 1 to 32 rows")]
    #[case("board = \"0 1\\n2\"\ntype = 'u8'", "row 2 of `board` has 1 cells")]
    #[case("board = '0'\ndraw = ['x+']", "the solution has no step `x+`")]
    #[case("captions.'x+2' = 'two more'", "the solution has no step `x+2`")]
    #[case(
        "board = '0 1'\ntype = 'u8'\ncolumns = ['a']",
        "give `columns` 2 labels"
    )]
    #[case(
        "board = '0'\ntype = 'u8'\ntarget = 'y'",
        "the solution has no step `y`"
    )]
    #[case("every.'x+1' = 0", "line 1 of the block: invalid value")]
    #[case("\nbored = '0'", "line 2 of the block: unknown field")]
    fn a_mistake_is_named(#[case] block: &str, #[case] start: &str) {
        let problem = Annotations::parse(block, &["x+1"]).err().unwrap();
        assert!(problem.starts_with(start), "{problem}");
    }
}
