//! Sides, pieces and squares.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Side {
    White,
    Black,
}

impl Side {
    pub fn opponent(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }

    /// The change of rank when a pawn of this side steps.
    pub fn forward(self) -> i8 {
        match self {
            Side::White => 1,
            Side::Black => -1,
        }
    }

    pub fn back_rank(self) -> i8 {
        match self {
            Side::White => 0,
            Side::Black => 7,
        }
    }

    pub fn pawn_rank(self) -> i8 {
        self.back_rank() + self.forward()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Kind {
    pub const ALL: [Kind; 6] = [
        Kind::Pawn,
        Kind::Knight,
        Kind::Bishop,
        Kind::Rook,
        Kind::Queen,
        Kind::King,
    ];

    pub fn letter(self) -> char {
        char::from(b"PNBRQK"[self as usize])
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Piece {
    pub side: Side,
    pub kind: Kind,
    pub has_moved: bool,
}

/// Both coordinates run from 0 to 7, starting at a1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Square {
    pub file: i8,
    pub rank: i8,
}

impl Square {
    pub fn all() -> impl Iterator<Item = Square> {
        (0..64).map(|index| Square {
            file: index % 8,
            rank: index / 8,
        })
    }

    pub fn index(self) -> usize {
        (self.rank * 8 + self.file) as usize
    }

    /// The square so many files and ranks away, if it is on the board.
    pub fn offset(self, (files, ranks): (i8, i8)) -> Option<Square> {
        let (file, rank) = (self.file + files, self.rank + ranks);
        ((0..8).contains(&file) && (0..8).contains(&rank)).then_some(Square { file, rank })
    }

    pub fn file_letter(self) -> char {
        char::from(b'a' + self.file as u8)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank + 1)
    }
}
