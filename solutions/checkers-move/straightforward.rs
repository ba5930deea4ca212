/// Rows count down from the top of the diagram and columns from its left, both from 0.
#[derive(Clone, Copy, PartialEq)]
struct Square {
    row: i32,
    column: i32,
}

/// The change of column in a move to the left and in a move to the right.
const DIRECTIONS: [i32; 2] = [-1, 1];

impl Square {
    /// Each row has four numbered squares. In even rows they start one column in.
    fn numbered(number: i32) -> Square {
        let row = (number - 1) / 4;
        let first_column = if row % 2 == 0 { 1 } else { 0 };
        let column = first_column + (number - 1) % 4 * 2;
        Square { row, column }
    }

    /// The square diagonally ahead for White, unless that is off the board.
    fn ahead(self, direction: i32) -> Option<Square> {
        let row = self.row - 1;
        let column = self.column + direction;
        (row >= 0 && (0..8).contains(&column)).then_some(Square { row, column })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Man {
    Black,
    White,
}

struct Board([[Option<Man>; 8]; 8]);

impl Board {
    fn new(black: &[i32], white: &[i32]) -> Board {
        let mut rows = [[None; 8]; 8];
        for (man, numbers) in [(Man::Black, black), (Man::White, white)] {
            for &number in numbers {
                let square = Square::numbered(number);
                rows[square.row as usize][square.column as usize] = Some(man);
            }
        }
        Board(rows)
    }

    fn at(&self, square: Square) -> Option<Man> {
        self.0[square.row as usize][square.column as usize]
    }

    /// Where a white man lands if it can step in this direction.
    fn step(&self, from: Square, direction: i32) -> Option<Square> {
        from.ahead(direction).filter(|&to| self.at(to).is_none())
    }

    /// Where a white man lands if it can jump in this direction.
    fn jump(&self, from: Square, direction: i32) -> Option<Square> {
        let over = from.ahead(direction)?;
        if self.at(over) == Some(Man::Black) {
            self.step(over, direction)
        } else {
            None
        }
    }

    fn can_jump(&self, from: Square) -> bool {
        DIRECTIONS
            .iter()
            .any(|&direction| self.jump(from, direction).is_some())
    }

    /// Whether some series of jumps, carried on until no jump is left, ends on `to`.
    ///
    /// Captured men can stay on the board: a man only moves forward, so it never meets them again.
    fn capture_ends_on(&self, from: Square, to: Square) -> bool {
        DIRECTIONS
            .iter()
            .filter_map(|&direction| self.jump(from, direction))
            .any(|landing| {
                if self.can_jump(landing) {
                    self.capture_ends_on(landing, to)
                } else {
                    landing == to
                }
            })
    }
}

/// Whether White may move the man on `from` to `to`.
pub fn solve(black: &[i32], white: &[i32], from: i32, to: i32) -> bool {
    let board = Board::new(black, white);
    let (from, to) = (Square::numbered(from), Square::numbered(to));

    // If any white man can capture, the move has to be a capture, though not by that man.
    let must_capture = white
        .iter()
        .any(|&number| board.can_jump(Square::numbered(number)));

    if must_capture {
        board.capture_ends_on(from, to)
    } else {
        DIRECTIONS
            .iter()
            .any(|&direction| board.step(from, direction) == Some(to))
    }
}
