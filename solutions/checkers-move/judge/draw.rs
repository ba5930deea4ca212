//! A picture of a position and its move, beside the numbers of the squares.

use crate::board::square_at;

pub fn draw(black: &[i32], white: &[i32], from: i32, to: i32) -> String {
    let contents = |square: i32| {
        let man = if black.contains(&square) {
            'b'
        } else if white.contains(&square) {
            'w'
        } else {
            '.'
        };
        match (square == from, square == to) {
            (true, true) => format!("({man}]"),
            (true, false) => format!("({man})"),
            (false, true) => format!("[{man}]"),
            (false, false) => format!(" {man} "),
        }
    };

    let mut picture = String::new();
    for row in 0..8 {
        let men = draw_row(row, contents);
        let numbers = draw_row(row, |square| format!("{square:2} "));
        picture += format!("{men}  |  {numbers}").trim_end();
        picture.push('\n');
    }
    picture + &format!("b black, w white (moves up), ( ) from {from}, [ ] to {to}")
}

/// One row, three characters to a square.
fn draw_row(row: i32, cell: impl Fn(i32) -> String) -> String {
    (0..8)
        .map(|column| square_at(row, column).map_or_else(|| "   ".to_owned(), &cell))
        .collect()
}
