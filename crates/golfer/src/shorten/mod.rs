//! Tries a golfer's mechanical savings on a solution, and keeps those that still pass.
//!
//! The rules only propose. A proposal may break the code, since only what the judge passes is kept.
//! `golfer` sets the work up, `descent` is its loop, and `rules` has the savings.

mod callables;
mod choice;
mod descent;
mod detours;
mod difference;
mod edit;
mod format;
mod golfer;
mod iterations;
mod literal;
mod nodes;
mod outline;
mod packed_text;
mod parentheses;
mod parts;
mod pattern;
mod rewrite;
mod rule;
mod rules;
pub mod signatures;
mod slots;
mod tabulate;
mod trials;
mod type_ends;
mod verbatim;
mod version;
mod wave;

use golf_judge::Judge;
use golf_source::{Result, Source};
use golfer::Golfer;
pub use golfer::{Options, Trust};
pub(crate) use version::Version;
pub use version::{Saving, Shortened, TurnedDownSaving};

/// `source` must pass. `on_progress` gets each new length.
pub fn shorten(
    judge: &Judge,
    source: &Source,
    options: Options,
    on_progress: &(dyn Fn(usize) + Sync),
) -> Result<Shortened> {
    Golfer::new(judge, source, options, on_progress)?.shorten_draft(1.0)
}
