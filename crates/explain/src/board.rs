//! Where each bit of a bitboard stands.

use golf_source::escape::spelled;

/// The most rows, and the most columns.
const MAX_SIDE: usize = 32;

#[derive(Clone)]
pub struct Board {
    /// Rows of cells, from the top. A cell holds the number of its bit, if it has one.
    pub cells: Vec<Vec<Option<u32>>>,
    /// A label for each row, or for none.
    pub rows: Vec<String>,
    /// A label for each column, or for none.
    pub columns: Vec<String>,
    /// The bits of the squares that the solution is after.
    pub target: u128,
}

/// A cell with a bit, and what one value has there.
pub struct Square {
    pub row: usize,
    pub column: usize,
    pub is_set: bool,
    pub is_target: bool,
}

impl Board {
    /// Reads a line for each row: the numbers of bits, and `.` for a cell that has none.
    pub(super) fn parse(
        diagram: &str,
        row_labels: Vec<String>,
        columns: Vec<String>,
    ) -> Result<Self, String> {
        let cell = |word: &str| match word.parse() {
            Ok(bit @ 0..u128::BITS) => Ok(Some(bit)),
            _ if word == "." => Ok(None),
            _ => Err(format!(
                "`board` has `{word}`; write a bit from 0 to 127, or `.` for a cell with none"
            )),
        };
        let lines = diagram.lines().filter(|line| !line.trim().is_empty());
        let rows = lines.map(|line| line.split_whitespace().map(cell).collect());
        let rows: Vec<Vec<_>> = rows.collect::<Result<_, _>>()?;
        let width = rows.first().map_or(0, Vec::len);
        if !(1..=MAX_SIDE).contains(&width) || rows.len() > MAX_SIDE {
            return Err(format!("give `board` 1 to {MAX_SIDE} rows and columns"));
        }
        if let Some(index) = rows.iter().position(|row| row.len() != width) {
            let (number, cells) = (index + 1, rows[index].len());
            return Err(format!(
                "row {number} of `board` has {cells} cells and the first has {width}; \
                 write `.` for a cell with no bit"
            ));
        }
        for (key, labels, wanted) in [
            ("rows", &row_labels, rows.len()),
            ("columns", &columns, width),
        ] {
            if ![0, wanted].contains(&labels.len()) {
                return Err(format!(
                    "give `{key}` {wanted} labels, as `board` has, not {}",
                    labels.len()
                ));
            }
        }
        let safe = |labels: Vec<String>| Vec::from_iter(labels.iter().map(|label| spelled(label)));
        Ok(Self {
            cells: rows,
            rows: safe(row_labels),
            columns: safe(columns),
            target: 0,
        })
    }

    /// Row by row.
    pub fn squares(&self, bits: u128) -> impl Iterator<Item = Square> {
        self.cells.iter().enumerate().flat_map(move |(row, cells)| {
            cells.iter().enumerate().filter_map(move |(column, &bit)| {
                let [is_set, is_target] = [bits >> bit? & 1 == 1, self.target >> bit? & 1 == 1];
                Some(Square {
                    row,
                    column,
                    is_set,
                    is_target,
                })
            })
        })
    }

    /// How many of the set bits have no cell.
    pub fn off_board(&self, bits: u128) -> u32 {
        let on_board = self
            .cells
            .iter()
            .flatten()
            .flatten()
            .fold(0u128, |mask, bit| mask | 1 << bit);
        (bits & !on_board).count_ones()
    }
}
