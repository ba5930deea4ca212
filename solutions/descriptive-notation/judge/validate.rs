//! The validity rule: a legal game, exactly spelt, with none of the excluded moves.

use crate::chess::Board;
use crate::san;

pub fn validate(game: &str) -> Result<(), String> {
    if game.is_empty() {
        return Err("the game is empty: it needs at least one move".into());
    }
    let mut board = Board::initial();
    for (ply, text) in (1..).zip(game.split(' ')) {
        if text.is_empty() {
            return Err("there is a stray space: moves are separated by single spaces".into());
        }
        let mv =
            san::read(&board, text).map_err(|fault| format!("ply {ply}, {text:?}, {fault}"))?;
        board = board.after(mv);
    }
    Ok(())
}
