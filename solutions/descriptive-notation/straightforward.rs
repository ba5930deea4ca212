//! Plays the game on a board and describes each move as it is made.

const FILE_NAMES: [&str; 8] = ["QR", "QKt", "QB", "Q", "K", "KB", "KKt", "KR"];

pub fn solve(game: &str) -> String {
    let mut board = Board::initial();
    let mut side = Side::White;
    let mut descriptions = Vec::new();
    for text in game.split(' ') {
        let written = Move::parse(text);
        let from = board.origin(&written, side);
        let captured = board.play(from, written.to);
        descriptions.push(written.describe(side, captured));
        side = side.opponent();
    }
    descriptions.join(" ")
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    White,
    Black,
}

impl Side {
    fn opponent(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }

    /// The rank of a square, 1 to 8, counted from this side's edge.
    fn rank_of(self, square: Square) -> usize {
        match self {
            Side::White => square.rank + 1,
            Side::Black => 8 - square.rank,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
}

impl Kind {
    /// The piece that a move starting with this letter moves.
    fn from_letter(letter: u8) -> Kind {
        match letter {
            b'K' => Kind::King,
            b'Q' => Kind::Queen,
            b'R' => Kind::Rook,
            b'B' => Kind::Bishop,
            b'N' => Kind::Knight,
            _ => Kind::Pawn,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Kind::King => "K",
            Kind::Queen => "Q",
            Kind::Rook => "R",
            Kind::Bishop => "B",
            Kind::Knight => "Kt",
            Kind::Pawn => "P",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Piece {
    side: Side,
    kind: Kind,
}

/// Both coordinates run from 0 to 7, starting at a1.
#[derive(Clone, Copy, PartialEq)]
struct Square {
    file: usize,
    rank: usize,
}

impl Square {
    /// The adjacent square in the direction of `target`.
    fn towards(self, target: Square) -> Square {
        let step = |from: usize, to: usize| match from.cmp(&to) {
            std::cmp::Ordering::Less => from + 1,
            std::cmp::Ordering::Equal => from,
            std::cmp::Ordering::Greater => from - 1,
        };
        Square {
            file: step(self.file, target.file),
            rank: step(self.rank, target.rank),
        }
    }
}

/// What algebraic notation says about a move.
struct Move {
    kind: Kind,
    /// Known only for pawns, whose moves start with their file.
    from_file: Option<usize>,
    to: Square,
    /// The check or mate, in descriptive notation.
    ending: &'static str,
}

impl Move {
    fn parse(text: &str) -> Move {
        let (body, ending) = match text.as_bytes() {
            [body @ .., b'+'] => (body, " ch"),
            [body @ .., b'#'] => (body, " mate"),
            body => (body, ""),
        };
        let kind = Kind::from_letter(body[0]);
        Move {
            kind,
            from_file: (kind == Kind::Pawn).then(|| usize::from(body[0] - b'a')),
            to: Square {
                file: usize::from(body[body.len() - 2] - b'a'),
                rank: usize::from(body[body.len() - 1] - b'1'),
            },
            ending,
        }
    }

    fn describe(&self, side: Side, captured: Option<Piece>) -> String {
        let action = match captured {
            Some(piece) => format!("x{}", piece.kind.name()),
            None => format!("-{}{}", FILE_NAMES[self.to.file], side.rank_of(self.to)),
        };
        format!("{}{action}{}", self.kind.name(), self.ending)
    }
}

/// Indexed by rank, then file.
#[derive(Clone)]
struct Board([[Option<Piece>; 8]; 8]);

impl Board {
    fn initial() -> Board {
        let row = |side, letters: &[u8; 8]| {
            letters
                .map(Kind::from_letter)
                .map(|kind| Some(Piece { side, kind }))
        };
        let mut ranks = [[None; 8]; 8];
        ranks[0] = row(Side::White, b"RNBQKBNR");
        ranks[1] = row(Side::White, b"PPPPPPPP");
        ranks[6] = row(Side::Black, b"PPPPPPPP");
        ranks[7] = row(Side::Black, b"RNBQKBNR");
        Board(ranks)
    }

    fn at(&self, square: Square) -> Option<Piece> {
        self.0[square.rank][square.file]
    }

    /// Moves a piece and returns the one it captured.
    fn play(&mut self, from: Square, to: Square) -> Option<Piece> {
        let piece = self.0[from.rank][from.file].take();
        std::mem::replace(&mut self.0[to.rank][to.file], piece)
    }

    /// The square of the only piece that can legally make the move.
    fn origin(&self, written: &Move, side: Side) -> Square {
        let mut candidates = self.squares_holding(|p| p.side == side && p.kind == written.kind);
        candidates.retain(|from| written.from_file.is_none_or(|file| file == from.file));
        candidates.retain(|&from| self.reaches(from, written.to));
        if candidates.len() > 1 {
            // The notation names no origin, so all but one must be pinned.
            candidates.retain(|&from| !self.exposes_king(from, written.to, side));
        }
        candidates[0]
    }

    fn squares_holding(&self, wanted: impl Fn(Piece) -> bool) -> Vec<Square> {
        let mut squares = Vec::new();
        for (rank, row) in self.0.iter().enumerate() {
            for (file, piece) in row.iter().enumerate() {
                if piece.is_some_and(&wanted) {
                    squares.push(Square { file, rank });
                }
            }
        }
        squares
    }

    /// Whether the piece on `from` moves in a way that takes it to `to`.
    fn reaches(&self, from: Square, to: Square) -> bool {
        let Some(Piece { side, kind }) = self.at(from) else {
            return false;
        };
        let files = from.file.abs_diff(to.file);
        let ranks = from.rank.abs_diff(to.rank);
        let straight = files == 0 || ranks == 0;
        let diagonal = files == ranks;
        let forwards = side.rank_of(to) > side.rank_of(from);
        match kind {
            Kind::King => files <= 1 && ranks <= 1,
            Kind::Queen => (straight || diagonal) && self.is_clear(from, to),
            Kind::Rook => straight && self.is_clear(from, to),
            Kind::Bishop => diagonal && self.is_clear(from, to),
            Kind::Knight => files * ranks == 2,
            Kind::Pawn if self.at(to).is_some() => forwards && diagonal && ranks == 1,
            Kind::Pawn => {
                let longest = if side.rank_of(from) == 2 { 2 } else { 1 };
                forwards && straight && ranks <= longest && self.is_clear(from, to)
            }
        }
    }

    /// Whether nothing stands between two squares on one line.
    fn is_clear(&self, from: Square, to: Square) -> bool {
        let next = from.towards(to);
        next == to || (self.at(next).is_none() && self.is_clear(next, to))
    }

    fn exposes_king(&self, from: Square, to: Square, side: Side) -> bool {
        let mut after = self.clone();
        after.play(from, to);
        let king = after.squares_holding(|p| p.side == side && p.kind == Kind::King)[0];
        let enemies = after.squares_holding(|p| p.side != side);
        enemies.into_iter().any(|enemy| after.reaches(enemy, king))
    }
}
