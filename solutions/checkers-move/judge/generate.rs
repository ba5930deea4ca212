//! The cases: small positions that are the same for every seed, then random ones.

use crate::path::Path;
use crate::{Rng, crowded, sparse};

/// Black's squares, White's squares, from and to.
pub type Input = (Vec<i32>, Vec<i32>, i32, i32);

pub fn generate(rng: &mut Rng, count: usize) -> Vec<Input> {
    let paths = Path::all();
    let mut inputs = sparse::inputs(&paths);
    inputs.truncate(count);
    while inputs.len() < count {
        inputs.push(crowded::input(rng, &paths));
    }
    inputs
}
