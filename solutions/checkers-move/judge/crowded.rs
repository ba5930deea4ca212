//! Random positions with up to two full sides.

use crate::Rng;
use crate::board::{MOST_MEN, SQUARES, jumps, steps};
use crate::generate::Input;
use crate::path::Path;

/// One random case. Nearly all random moves are illegal, so most moves are chosen with care.
pub fn input(rng: &mut Rng, paths: &[Path]) -> Input {
    let (mut black, mut white, from, to) = if rng.chance(0.5) {
        let path = rng.pick(paths);
        along_a_path(rng, path)
    } else {
        in_any_position(rng)
    };
    rng.shuffle(&mut black);
    rng.shuffle(&mut white);
    (black, white, from, to)
}

/// A path amid other men, who usually keep out of its way.
fn along_a_path(rng: &mut Rng, path: &Path) -> Input {
    let keep_clear: &[i32] = if rng.chance(0.8) { &path.landings } else { &[] };
    let (black, white) = add_men(rng, path.captures.clone(), vec![path.from], keep_clear);
    let to = match rng.below(10) {
        0 => *rng.pick(&path.landings),
        1 => near(rng, path.from),
        _ => path.to(),
    };
    (black, white, path.from, to)
}

/// Men placed anywhere, and a move that is playable, nearly so, or arbitrary.
fn in_any_position(rng: &mut Rng) -> Input {
    let first = any_square(rng);
    let (black, white) = add_men(rng, vec![], vec![first], &[]);
    let moves = playable_moves(&black, &white);
    let (from, to) = match rng.below(10) {
        0 => (first, any_square(rng)),
        1..=6 if !moves.is_empty() => *rng.pick(&moves),
        _ => (first, near(rng, first)),
    };
    (black, white, from, to)
}

/// Brings each side up to a random strength, using none of the squares in `keep_clear`.
fn add_men(
    rng: &mut Rng,
    mut black: Vec<i32>,
    mut white: Vec<i32>,
    keep_clear: &[i32],
) -> (Vec<i32>, Vec<i32>) {
    let taken = [&black, &white, keep_clear].concat();
    let mut free: Vec<i32> = SQUARES.filter(|square| !taken.contains(square)).collect();
    rng.shuffle(&mut free);
    for side in [&mut black, &mut white] {
        let extra = rng.below(MOST_MEN - side.len() + 1);
        side.extend(free.drain(..extra));
    }
    (black, white)
}

/// The finished captures or, failing those, the steps. Only the reference says what is legal.
fn playable_moves(black: &[i32], white: &[i32]) -> Vec<(i32, i32)> {
    let empty = |square: &i32| !black.contains(square) && !white.contains(square);
    let mut moves = Vec::new();
    let mut unfinished: Vec<(i32, i32)> = white.iter().map(|&from| (from, from)).collect();
    while let Some((from, at)) = unfinished.pop() {
        let waiting = unfinished.len();
        let open = jumps(at).filter(|(over, landing)| black.contains(over) && empty(landing));
        unfinished.extend(open.map(|(_, landing)| (from, landing)));
        if unfinished.len() == waiting && at != from {
            moves.push((from, at));
        }
    }
    if moves.is_empty() {
        for &from in white {
            moves.extend(steps(from).filter(empty).map(|to| (from, to)));
        }
    }
    moves
}

fn any_square(rng: &mut Rng) -> i32 {
    rng.range(1..=32) as i32
}

/// A square at about the distance of a step or a jump.
fn near(rng: &mut Rng, from: i32) -> i32 {
    (from - rng.pick(&[3, 4, 4, 5, 7, 8, 9])).max(1)
}
