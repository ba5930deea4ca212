//! The geometry of the board, in square numbers.

use std::ops::RangeInclusive;

pub const SQUARES: RangeInclusive<i32> = 1..=32;

/// The most men that one side can have.
pub const MOST_MEN: usize = 12;

/// The number of the square at a row and column, counted from the top left, if it has one.
pub fn square_at(row: i32, column: i32) -> Option<i32> {
    let on_board = (0..8).contains(&row) && (0..8).contains(&column);
    (on_board && (row + column) % 2 == 1).then_some(row * 4 + column / 2 + 1)
}

/// The squares that a white man could step to on an empty board.
pub fn steps(from: i32) -> impl Iterator<Item = i32> {
    [-1, 1]
        .into_iter()
        .filter_map(move |direction| ahead(from, direction))
}

/// The square passed over and the square landed on, for each jump that the board has room for.
pub fn jumps(from: i32) -> impl Iterator<Item = (i32, i32)> {
    [-1, 1].into_iter().filter_map(move |direction| {
        let over = ahead(from, direction)?;
        Some((over, ahead(over, direction)?))
    })
}

fn ahead(square: i32, direction: i32) -> Option<i32> {
    let row = (square - 1) / 4;
    let column = (square - 1) % 4 * 2 + (row + 1) % 2;
    square_at(row - 1, column + direction)
}
