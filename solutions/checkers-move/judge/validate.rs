//! The rule for valid input.

use crate::board::{MOST_MEN, SQUARES};

pub fn validate(black: &[i32], white: &[i32], from: i32, to: i32) -> Result<(), String> {
    for (side, men) in [("black", black.len()), ("white", white.len())] {
        if men > MOST_MEN {
            return Err(format!(
                "{side} has {men} men: a side has at most {MOST_MEN}"
            ));
        }
    }
    let men = [black, white].concat();
    for square in men.iter().chain([&from, &to]) {
        if !SQUARES.contains(square) {
            return Err(format!(
                "square {square} is off the board: squares are 1 to 32"
            ));
        }
    }
    for (index, square) in men.iter().enumerate() {
        if men[..index].contains(square) {
            return Err(format!(
                "square {square} is listed twice: a square holds one man"
            ));
        }
    }
    if !white.contains(&from) {
        return Err(format!(
            "square {from} holds no white man: the move must start on one"
        ));
    }
    Ok(())
}
