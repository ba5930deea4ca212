//! Positions with a handful of men, enumerated so that no seed can miss one.

use crate::board::SQUARES;
use crate::generate::Input;
use crate::path::Path;

/// All the sparse cases, those with fewer men first, so that the first failure is a small one.
pub fn inputs(paths: &[Path]) -> Vec<Input> {
    let mut inputs = Vec::new();
    for from in SQUARES {
        inputs.extend(SQUARES.map(|to| (vec![], vec![from], from, to)));
        inputs.extend(past_one_black_man(from));
    }
    for path in paths {
        inputs.extend(whole_and_cut_short(path));
        inputs.extend(with_a_capture_spoiled(path));
        inputs.extend(with_a_bystander(path));
        if path.captures.is_empty() {
            inputs.extend(while_another_man_may_capture(path));
        }
    }
    inputs.sort_by_key(|(black, white, ..)| black.len() + white.len());
    inputs
}

/// The squares whose numbers suggest that they are diagonally ahead, whether or not they are.
fn seemingly_ahead(square: i32) -> impl Iterator<Item = i32> {
    (square - 5..=square - 3).filter(|ahead| SQUARES.contains(ahead))
}

/// Every move past a nearby black man, which takes in the jumps that wrap round an edge.
fn past_one_black_man(from: i32) -> impl Iterator<Item = Input> {
    seemingly_ahead(from)
        .flat_map(move |black| SQUARES.map(move |to| (vec![black], vec![from], from, to)))
}

/// The path on a bare board, stopped at its start and at each landing.
fn whole_and_cut_short(path: &Path) -> impl Iterator<Item = Input> {
    let stops = path.landings.iter().chain([&path.from]);
    stops.map(|&to| (path.captures.clone(), vec![path.from], path.from, to))
}

/// The path with each captured man in turn taken away, and turned white.
fn with_a_capture_spoiled(path: &Path) -> Vec<Input> {
    let (from, to) = (path.from, path.to());
    let mut inputs = Vec::new();
    for index in 0..path.captures.len() {
        let mut black = path.captures.clone();
        let spoiled = black.remove(index);
        inputs.push((black.clone(), vec![from], from, to));
        inputs.push((black, vec![from, spoiled], from, to));
    }
    inputs
}

/// The path with one more man on each free square: in its way, beyond its end, or far off.
fn with_a_bystander(path: &Path) -> Vec<Input> {
    let (from, to) = (path.from, path.to());
    let mut inputs = Vec::new();
    for extra in SQUARES.filter(|square| *square != from && !path.captures.contains(square)) {
        let black = [&path.captures[..], &[extra]].concat();
        inputs.push((black, vec![from], from, to));
        inputs.push((path.captures.clone(), vec![from, extra], from, to));
    }
    inputs
}

/// A step while a second white man has a capture, or what looks like one.
fn while_another_man_may_capture(step: &Path) -> Vec<Input> {
    let (from, to) = (step.from, step.to());
    let mut inputs = Vec::new();
    for other in SQUARES.filter(|&other| other != from) {
        for black in seemingly_ahead(other).filter(|&black| black != from) {
            inputs.push((vec![black], vec![from, other], from, to));
        }
    }
    inputs
}
