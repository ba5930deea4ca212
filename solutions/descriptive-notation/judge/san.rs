//! Writing and reading the part of standard algebraic notation that the challenge allows.

use crate::chess::{Board, Move, Threat};
use crate::pieces::{Kind, Square};

/// Spells a legal move, without disambiguation.
pub fn write(board: &Board, mv: Move) -> String {
    let is_capture = board.at(mv.to).is_some() || board.is_en_passant(mv);
    let start = match (mv.kind, is_capture) {
        (Kind::Pawn, false) => String::new(),
        (Kind::Pawn, true) => format!("{}x", mv.from.file_letter()),
        (kind, false) => kind.letter().to_string(),
        (kind, true) => format!("{}x", kind.letter()),
    };
    let end = match board.after(mv).threat() {
        None => "",
        Some(Threat::Check) => "+",
        Some(Threat::Mate) => "#",
    };
    format!("{start}{}{end}", mv.to)
}

/// Why the challenge leaves out this one of the `legal` moves, if it does.
pub fn exclusion(board: &Board, mv: Move, legal: &[Move]) -> Option<&'static str> {
    let is_rival =
        |other: &Move| other.to == mv.to && other.kind == mv.kind && other.from != mv.from;
    if board.is_en_passant(mv) {
        Some("is en passant, which the challenge excludes")
    } else if mv.is_promotion() {
        Some("is a promotion, which the challenge excludes")
    } else if mv.kind != Kind::Pawn && legal.iter().any(is_rival) {
        Some("needs disambiguation, which the challenge excludes")
    } else {
        None
    }
}

/// The allowed move spelt exactly as `text`, or what is wrong with `text`.
pub fn read(board: &Board, text: &str) -> Result<Move, String> {
    let legal = board.legal_moves();
    if legal.is_empty() {
        return Err("comes after the end of the game".into());
    }
    if text.starts_with("O-O") {
        return Err("is castling, which the challenge excludes".into());
    }
    let Some((kind, to)) = piece_and_target(text) else {
        return Err("is not a move in algebraic notation, such as e4, cxd5 or Nf3+".into());
    };
    let mv = legal
        .iter()
        .copied()
        .filter(|mv| mv.kind == kind && mv.to == to)
        .find(|mv| kind != Kind::Pawn || text.starts_with(mv.from.file_letter()))
        .ok_or_else(|| format!("is not a legal move for {:?}", board.turn))?;
    if let Some(reason) = exclusion(board, mv, &legal) {
        return Err(reason.into());
    }
    let spelling = write(board, mv);
    if spelling != text {
        return Err(format!("should be written {spelling}"));
    }
    Ok(mv)
}

/// Reads loosely, so that a misspelt move can be answered with its spelling.
fn piece_and_target(text: &str) -> Option<(Kind, Square)> {
    let kind = Kind::ALL
        .into_iter()
        .find(|kind| text.starts_with(kind.letter()));
    let to = text
        .as_bytes()
        .windows(2)
        .rev()
        .find_map(|pair| match *pair {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Square {
                file: (file - b'a') as i8,
                rank: (rank - b'1') as i8,
            }),
            _ => None,
        })?;
    Some((kind.unwrap_or(Kind::Pawn), to))
}
