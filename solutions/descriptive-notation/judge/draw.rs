//! A picture of the board before a game's last move.

use crate::chess::{Board, Move};
use crate::pieces::{Side, Square};
use crate::san;

pub fn draw(game: &str) -> String {
    let mut board = Board::initial();
    let mut moves = game.split(' ').peekable();
    while let Some(text) = moves.next() {
        let Ok(mv) = san::read(&board, text) else {
            break;
        };
        if moves.peek().is_none() {
            return picture(&board, mv, text);
        }
        board = board.after(mv);
    }
    String::new()
}

fn picture(board: &Board, mv: Move, text: &str) -> String {
    let mut lines = vec![format!("{:?} is about to play {text}", board.turn)];
    for rank in (0..8).rev() {
        let cells: String = (0..8)
            .map(|file| cell(board, mv, Square { file, rank }))
            .collect();
        lines.push(format!("{} {}", rank + 1, cells.trim_end()));
    }
    lines.push("   a  b  c  d  e  f  g  h".into());
    lines.push("White in capitals, Black in lower case; ( ) moves to [ ]".into());
    lines.join("\n")
}

fn cell(board: &Board, mv: Move, square: Square) -> String {
    let symbol = match board.at(square) {
        None => '.',
        Some(piece) if piece.side == Side::White => piece.kind.letter(),
        Some(piece) => piece.kind.letter().to_ascii_lowercase(),
    };
    if square == mv.from {
        format!("({symbol})")
    } else if square == mv.to {
        format!("[{symbol}]")
    } else {
        format!(" {symbol} ")
    }
}
