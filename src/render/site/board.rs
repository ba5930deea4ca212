//! Bitboards as small images. A page has one board, which each of its images uses.

use golf_explain::{Board, Square};
use horrorshow::{Render, owned_html};

/// The side of a cell with the gap after it, in the image's own units.
const PITCH: usize = 12;
/// About the width of a label's character.
const LETTER: usize = 6;

/// The empty squares and the coordinates. Without labels from the note, rows and columns count from 1.
pub(super) fn empty(board: &Board) -> impl Render {
    let [rows, columns] = labels(board);
    owned_html! {
        svg(class = "unseen", aria-hidden = "true") {
            defs {
                g(id = "_board") {
                    path(class = "clear", d = outlines(board.squares(0))) {}
                    @ for (row, label) in rows.iter().enumerate() {
                        text(class = "coordinate", x = "-3", y = row * PITCH + 9, text-anchor = "end") : label;
                    }
                    @ for (column, label) in columns.iter().enumerate() {
                        text(class = "coordinate", x = column * PITCH + 5, y = rows.len() * PITCH + 9, text-anchor = "middle") : label;
                    }
                }
            }
        }
    }
}

pub(super) fn image(board: &Board, bits: u128) -> impl Render {
    let [rows, columns] = labels(board);
    let place =
        |square: Square| format!("row {} column {}", rows[square.row], columns[square.column]);
    let set = move || board.squares(bits).filter(|square| square.is_set);
    let label = match Vec::from_iter(set().map(place)).join(", ") {
        places if places.is_empty() => "An empty board".into(),
        places => format!("A board with {places}"),
    };
    let margin = rows
        .iter()
        .map(|label| label.chars().count())
        .max()
        .unwrap_or(0)
        * LETTER
        + 4;
    let (width, height) = (
        margin + columns.len() * PITCH + 1,
        (rows.len() + 1) * PITCH + 1,
    );
    owned_html! {
        svg(class = "board", role = "img", aria-label = &label, width = width, viewBox = format!("-{margin} -1 {width} {height}")) {
            use(href = "#_board") {}
            path(class = "set", d = outlines(set())) {}
            @ if board.target > 0 {
                path(class = "target", d = outlines(board.squares(bits).filter(|square| square.is_target))) {}
            }
        }
    }
}

fn labels(board: &Board) -> [Vec<String>; 2] {
    let sides = [
        (&board.rows, board.cells.len()),
        (&board.columns, board.cells[0].len()),
    ];
    sides.map(|(given, count)| match given.is_empty() {
        true => (1..=count).map(|number| number.to_string()).collect(),
        false => given.clone(),
    })
}

fn outlines(squares: impl Iterator<Item = Square>) -> String {
    let side = PITCH - 1;
    let outline = |square: Square| {
        format!(
            "M{} {}h{side}v{side}h-{side}z",
            square.column * PITCH,
            square.row * PITCH
        )
    };
    squares.map(outline).collect()
}
