//! Every route that a white man can take in one move.

use crate::board::{SQUARES, jumps, steps};

/// A step, or a series of jumps.
#[derive(Clone)]
pub struct Path {
    pub from: i32,
    /// The squares jumped over: none for a step.
    pub captures: Vec<i32>,
    /// The squares landed on, in order: at least one.
    pub landings: Vec<i32>,
}

impl Path {
    /// All steps and all single, double and triple jumps, those with fewer captures first.
    pub fn all() -> Vec<Path> {
        let mut paths = Vec::new();
        for from in SQUARES {
            paths.extend(steps(from).map(|to| Path {
                from,
                captures: vec![],
                landings: vec![to],
            }));
            push_jumps(from, &[], &[], &mut paths);
        }
        paths.sort_by_key(|path| path.captures.len());
        paths
    }

    pub fn to(&self) -> i32 {
        self.landings[self.landings.len() - 1]
    }
}

/// Adds every path that goes on from the jumps made so far.
fn push_jumps(from: i32, captures: &[i32], landings: &[i32], paths: &mut Vec<Path>) {
    for (over, landing) in jumps(landings.last().copied().unwrap_or(from)) {
        let path = Path {
            from,
            captures: [captures, &[over]].concat(),
            landings: [landings, &[landing]].concat(),
        };
        push_jumps(from, &path.captures, &path.landings, paths);
        paths.push(path);
    }
}
