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
mod entry;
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
mod signatures;
mod sketches;
mod slots;
mod tabulate;
mod trials;
mod type_ends;
mod verbatim;
mod version;
mod wave;

pub use entry::Start;
use golf_judge::Judge;
use golf_judge::run::Interrupt;
use golf_source::{OwnSignature, Result};
use golfer::Golfer;
pub use golfer::{Options, Trust};
pub(crate) use version::Version;
pub use version::{Saving, Shortened, TurnedDownSaving};

use crate::clock::Clock;

/// With several drafts, the fraction of the time that is shared between them before the best goes on.
const TRIAL_SHARE: f64 = 0.6;

/// The result of one of the drafts.
pub struct Golfed {
    /// That draft's place among them.
    pub draft: usize,
    pub shortened: Shortened,
    /// The signature that it needs, if that is not the challenge's.
    pub signature: Option<OwnSignature>,
}

/// Each draft must pass, and there must be one. `on_progress` gets each new length.
pub fn shorten(
    judge: &Judge,
    drafts: &[Start],
    options: Options,
    on_progress: &(dyn Fn(usize) + Sync),
) -> Result<Golfed> {
    let clock = Clock::start(options.time);
    let trials = if drafts.len() > 1 {
        clock.part(TRIAL_SHARE)
    } else {
        clock
    };
    let mut results = Vec::new();
    for (number, draft) in drafts.iter().enumerate() {
        let time = trials.time_left() / (drafts.len() - number) as u32;
        let golfer = Golfer::new(
            judge,
            &draft.source,
            Options { time, ..options },
            on_progress,
        )?;
        let mut golfed = Golfed {
            draft: number,
            ..golfer.shorten_in_full(&draft.source)?
        };
        golfed
            .shortened
            .result
            .savings
            .splice(..0, draft.steps.iter().cloned());
        results.push((golfer, golfed));
    }
    let shortest = results
        .into_iter()
        .min_by_key(|(_, golfed)| golfed.shortened.result.text.len());
    let (mut golfer, best) = shortest.expect("there is a draft");
    if drafts.len() == 1 || !best.shortened.ran_out_of_time || !clock.has_time() {
        return Ok(best);
    }
    // Dropping the other golfers has let Ctrl-C go.
    let _interrupt = Interrupt::catch();
    let so_far = drafts[best.draft]
        .source
        .with_text(&best.shortened.result.text);
    let so_far = best
        .signature
        .iter()
        .cloned()
        .fold(so_far, |source, signature| source.with_signature(signature));
    golfer.clock = clock.part(1.0);
    let mut further = Golfed {
        draft: best.draft,
        ..golfer.shorten_in_full(&so_far)?
    };
    if further.shortened.result.text.len() >= best.shortened.result.text.len() {
        return Ok(best);
    }
    further
        .shortened
        .result
        .savings
        .splice(..0, best.shortened.result.savings);
    Ok(further)
}
