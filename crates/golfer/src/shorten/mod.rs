//! Tries a golfer's savings on a solution, and keeps those that still pass.
//!
//! Start at `golfer`, which sets the work up, and `best_first`, which orders it. Savings come from
//! `patterns/`, `rules`, `loops` and `behaviour`. They only propose, and a proposal may break the
//! code, since only what the judge passes is kept.

mod behaviour;
mod best_first;
mod callables;
mod choice;
mod difference;
mod edit;
mod entry;
mod format;
mod golfer;
mod history;
mod iterations;
mod listing;
mod literal;
mod loops;
mod nodes;
mod outline;
mod packed_text;
mod parts;
mod pattern;
mod repair;
mod rewrite;
mod rule;
mod rules;
mod searches;
mod signatures;
mod sketches;
mod slots;
mod tidy;
mod trials;
mod type_ends;
mod types;
mod version;

use std::time::Duration;

pub use entry::Start;
use golf_judge::Judge;
use golf_judge::run::Interrupt;
use golf_source::quoted::Charset;
use golf_source::syntax::with_deep_stack;
use golf_source::{OwnSignature, Result};
use golfer::{Confirmed, Golfer};
pub use listing::Saving;
pub use trials::TurnedDownSaving;

use crate::clock::Clock;
pub use crate::evidence::Trust;

/// With several drafts, the fraction of the time that is shared between them before the best goes on.
const TRIAL_SHARE: f64 = 0.6;

#[derive(Clone, Copy)]
pub struct Options {
    pub time: Duration,
    pub charset: Charset,
    pub trust: Trust,
    /// Whether to try other signatures too, which only a function has.
    pub any_signature: bool,
}

pub struct Shortened {
    /// The place among the drafts of the one that it came from.
    pub draft: usize,
    pub text: String,
    /// The signature that it needs, if that is not the challenge's.
    pub signature: Option<OwnSignature>,
    pub steps: Vec<Saving>,
    /// The new cases from fresh seeds that confirmed it.
    pub fresh_cases: usize,
    /// The inputs that golf made, on which it gives the draft's result.
    pub made_cases: usize,
    /// The largest first.
    pub turned_down: Vec<TurnedDownSaving>,
    /// Savings were left untried.
    pub ran_out_of_time: bool,
    /// Why there was no search inside the code.
    pub not_searched: Option<&'static str>,
}

/// Each draft must pass, and there must be one. `on_progress` gets each new length.
pub fn shorten(
    judge: &Judge,
    drafts: &[Start],
    options: Options,
    on_progress: &(dyn Fn(usize) + Sync),
) -> Result<Shortened> {
    let (clock, _interrupt) = (Clock::start(options.time), Interrupt::catch());
    let trials = clock.part(if drafts.len() > 1 { TRIAL_SHARE } else { 1.0 });
    let mut golfers = Vec::new();
    for (number, draft) in drafts.iter().enumerate() {
        let time = trials.time_left() / (drafts.len() - number) as u32;
        let mut golfer = Golfer::new(judge, &draft.version, Options { time, ..options })?;
        golfer.run(on_progress)?;
        golfers.push((number, golfer));
    }
    let shortest = golfers
        .into_iter()
        .min_by_key(|(_, golfer)| golfer.confirmed.version.bytes());
    let (draft, mut golfer) = shortest.expect("there is a draft");
    if drafts.len() > 1 && golfer.ran_out_of_time {
        golfer.trials.clock = clock.part(1.0);
        golfer.run(on_progress)?;
    }
    let Confirmed {
        version: result,
        made_cases,
        fresh_cases,
    } = &golfer.confirmed;
    with_deep_stack(|| Shortened {
        draft,
        text: result.text().into(),
        signature: result.source().signature().cloned(),
        steps: listing::steps(result, golfer.trials.edition()),
        fresh_cases: *fresh_cases,
        made_cases: *made_cases,
        turned_down: golfer.trials.turned_down(),
        ran_out_of_time: golfer.ran_out_of_time,
        not_searched: golfer.searches.not_searched(),
    })
}
