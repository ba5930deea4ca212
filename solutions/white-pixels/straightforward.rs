/// Draws the piece on its square and counts the white pixels.
pub fn solve(input: &[u8]) -> u8 {
    let &[side, piece, file, rank] = input else {
        panic!("an input is four bytes: side, piece, file and rank");
    };
    let (fill, outline) = match side {
        b'w' => (Colour::White, Colour::Black),
        b'b' => (Colour::Black, Colour::White),
        _ => panic!("a side is w or b"),
    };
    let square = square_colour(file, rank);

    let mut white_pixels = 0;
    for row in sprite(piece) {
        for pixel in row.chars() {
            let colour = match pixel {
                '.' => fill,
                '#' => outline,
                _ => square,
            };
            if colour == Colour::White {
                white_pixels += 1;
            }
        }
    }
    white_pixels
}

#[derive(Clone, Copy, PartialEq)]
enum Colour {
    White,
    Black,
}

/// a1 is dark, and every step along a rank or a file changes the colour.
fn square_colour(file: u8, rank: u8) -> Colour {
    let steps_from_a1 = (file - b'a') + (rank - b'1');
    if steps_from_a1.is_multiple_of(2) {
        Colour::Black
    } else {
        Colour::White
    }
}

/// Eight rows of eight pixels: `.` is fill, `#` is outline and `/` lets the square show.
type Sprite = [&'static str; 8];

fn sprite(piece: u8) -> Sprite {
    match piece {
        b'K' => KING,
        b'Q' => QUEEN,
        b'B' => BISHOP,
        b'N' => KNIGHT,
        b'R' => ROOK,
        b'P' => PAWN,
        _ => panic!("a piece is one of KQBNRP"),
    }
}

#[rustfmt::skip]
const KING: Sprite = [
    "////////",
    "///#.#//",
    "//#...#/",
    "///#.#//",
    "///###//",
    "//#...#/",
    "//#...#/",
    "//#.#.#/",
];

#[rustfmt::skip]
const QUEEN: Sprite = [
    "////////",
    "/#.#.#.#",
    "//#...#/",
    "///###//",
    "//#...#/",
    "//#...#/",
    "//#...#/",
    "//#.#.#/",
];

#[rustfmt::skip]
const BISHOP: Sprite = [
    "////////",
    "///#.#//",
    "//##..#/",
    "//#.#.#/",
    "///###//",
    "//#...#/",
    "//#...#/",
    "//#.#.#/",
];

#[rustfmt::skip]
const KNIGHT: Sprite = [
    "////////",
    "////////",
    "//#..#//",
    "/#....#/",
    "///#..#/",
    "//#..#//",
    "//#...#/",
    "//#...#/",
];

#[rustfmt::skip]
const ROOK: Sprite = [
    "////////",
    "/#.#.#.#",
    "/#.....#",
    "/##...##",
    "//#...#/",
    "//#...#/",
    "//#...#/",
    "//#...#/",
];

#[rustfmt::skip]
const PAWN: Sprite = [
    "////////",
    "////////",
    "////////",
    "///#.#//",
    "//#...#/",
    "///#.#//",
    "//#...#/",
    "//#...#/",
];
