//! The rules of chess, less castling.
//!
//! No input may contain en passant or a promotion, but either can be the only
//! way out of a check, so both are generated. Castling never is.

use crate::pieces::{Kind, Piece, Side, Square};

type Step = (i8, i8);

const STRAIGHT: [Step; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONAL: [Step; 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];
#[rustfmt::skip]
const AROUND: [Step; 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
#[rustfmt::skip]
const LEAPS: [Step; 8] = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

#[derive(Clone, Copy, PartialEq)]
pub struct Move {
    pub kind: Kind,
    pub from: Square,
    pub to: Square,
}

impl Move {
    pub fn is_promotion(self) -> bool {
        self.kind == Kind::Pawn && matches!(self.to.rank, 0 | 7)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Threat {
    Check,
    Mate,
}

#[derive(Clone)]
pub struct Board {
    pub turn: Side,
    squares: [Option<Piece>; 64],
    kings: [Square; 2],
    /// The square that a pawn has just skipped.
    skipped: Option<Square>,
}

impl Board {
    pub fn initial() -> Board {
        use Kind::{Bishop, King, Knight, Pawn, Queen, Rook};
        let sides = [Side::White, Side::Black];
        let mut squares = [None; 64];
        for side in sides {
            for (file, officer) in
                (0..).zip([Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook])
            {
                for (rank, kind) in [(side.back_rank(), officer), (side.pawn_rank(), Pawn)] {
                    squares[Square { file, rank }.index()] = Some(Piece {
                        side,
                        kind,
                        has_moved: false,
                    });
                }
            }
        }
        Board {
            turn: Side::White,
            squares,
            kings: sides.map(|side| Square {
                file: 4,
                rank: side.back_rank(),
            }),
            skipped: None,
        }
    }

    pub fn at(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    pub fn is_en_passant(&self, mv: Move) -> bool {
        mv.kind == Kind::Pawn && Some(mv.to) == self.skipped
    }

    /// The position after a move. A pawn on the last rank stays a pawn: such a
    /// move is only ever tried, to see whether it leaves the king safe.
    pub fn after(&self, mv: Move) -> Board {
        let mut next = self.clone();
        next.squares[mv.from.index()] = None;
        next.squares[mv.to.index()] = Some(Piece {
            side: self.turn,
            kind: mv.kind,
            has_moved: true,
        });
        if self.is_en_passant(mv) {
            let passed = Square {
                file: mv.to.file,
                rank: mv.from.rank,
            };
            next.squares[passed.index()] = None;
        }
        if mv.kind == Kind::King {
            next.kings[self.turn as usize] = mv.to;
        }
        let is_double_step = mv.kind == Kind::Pawn && mv.from.rank.abs_diff(mv.to.rank) == 2;
        next.skipped = mv
            .from
            .offset((0, self.turn.forward()))
            .filter(|_| is_double_step);
        next.turn = self.turn.opponent();
        next
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        for from in Square::all() {
            let Some(Piece { kind, .. }) = self.at(from).filter(|p| p.side == self.turn) else {
                continue;
            };
            let add = |to| moves.push(Move { kind, from, to });
            match kind {
                Kind::Pawn => self.pawn_targets(from, add),
                Kind::Knight => self.targets(from, &LEAPS, 1, add),
                Kind::Bishop => self.targets(from, &DIAGONAL, 7, add),
                Kind::Rook => self.targets(from, &STRAIGHT, 7, add),
                Kind::Queen => self.targets(from, &AROUND, 7, add),
                Kind::King => self.targets(from, &AROUND, 1, add),
            }
        }
        moves.retain(|&mv| !self.after(mv).is_in_check(self.turn));
        moves
    }

    /// What the side to move is facing.
    pub fn threat(&self) -> Option<Threat> {
        if !self.is_in_check(self.turn) {
            None
        } else if self.legal_moves().is_empty() {
            Some(Threat::Mate)
        } else {
            Some(Threat::Check)
        }
    }

    fn targets(&self, from: Square, steps: &[Step], range: usize, mut add: impl FnMut(Square)) {
        for &step in steps {
            for to in ray(from, step).take(range) {
                let occupant = self.at(to);
                if occupant.is_none_or(|piece| piece.side != self.turn) {
                    add(to);
                }
                if occupant.is_some() {
                    break;
                }
            }
        }
    }

    fn pawn_targets(&self, from: Square, mut add: impl FnMut(Square)) {
        let forward = self.turn.forward();
        let range = if from.rank == self.turn.pawn_rank() {
            2
        } else {
            1
        };
        ray(from, (0, forward))
            .take(range)
            .take_while(|&to| self.at(to).is_none())
            .for_each(&mut add);
        for to in [-1, 1]
            .into_iter()
            .filter_map(|files| from.offset((files, forward)))
        {
            if Some(to) == self.skipped || self.at(to).is_some_and(|p| p.side != self.turn) {
                add(to);
            }
        }
    }

    /// Looks outwards from the king for an enemy that attacks along the same line.
    fn is_in_check(&self, side: Side) -> bool {
        let king = self.kings[side as usize];
        let sees = |steps: &[Step], range: usize, kinds: &[Kind]| {
            steps
                .iter()
                .filter_map(|&step| ray(king, step).take(range).find_map(|to| self.at(to)))
                .any(|piece| piece.side != side && kinds.contains(&piece.kind))
        };
        sees(&STRAIGHT, 7, &[Kind::Rook, Kind::Queen])
            || sees(&DIAGONAL, 7, &[Kind::Bishop, Kind::Queen])
            || sees(&LEAPS, 1, &[Kind::Knight])
            || sees(&AROUND, 1, &[Kind::King])
            || sees(
                &[(-1, side.forward()), (1, side.forward())],
                1,
                &[Kind::Pawn],
            )
    }
}

/// The squares from `from`, exclusive, to the edge of the board.
fn ray(from: Square, step: Step) -> impl Iterator<Item = Square> {
    (1..8).map_while(move |distance| from.offset((step.0 * distance, step.1 * distance)))
}
