//! How much a challenge's cases can vouch for.

use std::time::Instant;

use golf_judge::collection::manifest::Kind;
use golf_judge::{Evidence, Judge, Screen};
use golf_source::tokens::{self, Token};
use golf_source::{Result, Source};

use crate::clock::Clock;

/// Fresh seeds confirm a result until they come to this many cases or seeds, or have taken this
/// fraction of the time.
const FRESH_CASES: usize = 20_000;
const FRESH_SEEDS: usize = 24;
pub(crate) const CONFIRMING_SHARE: f64 = 0.05;

/// What says whether a version is right.
#[derive(Clone, Copy)]
pub enum Trust {
    /// The challenge's cases, and the draft on inputs that golf makes.
    Draft,
    /// The challenge's cases alone.
    Cases,
}

/// The weakest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum EvidenceLevel {
    Examples,
    /// A generator makes as many as are wanted.
    ManyCases,
    AllInputs,
}

impl From<Evidence> for EvidenceLevel {
    fn from(evidence: Evidence) -> Self {
        match evidence {
            Evidence::Exhaustive(_) | Evidence::Official(_) | Evidence::NoInput => Self::AllInputs,
            Evidence::Seeded { .. } => Self::ManyCases,
            Evidence::Examples(_) | Evidence::None => Self::Examples,
        }
    }
}

/// The challenge's evidence, or more where `source` is a program with no way to read an input.
pub(crate) fn evidence_for(judge: &Judge, source: &Source) -> Result<Evidence> {
    let is_program = judge.challenge().manifest.kind == Kind::Program;
    match is_program && !may_read_input(source.text()) {
        true => Ok(Evidence::NoInput),
        false => judge.evidence(),
    }
}

/// Whether a program names any way to its arguments or its stdin. If not, all its runs are alike.
fn may_read_input(text: &str) -> bool {
    const WAYS: [&str; 6] = ["env", "extern", "fs", "os", "process", "stdin"];
    let is_way = |token: &Token| WAYS.contains(&token.name());
    tokens::lex(text).map_or(true, |tokens| tokens.iter().any(is_way))
}

/// Returns how many new cases fresh seeds gave, or `None` for a failure, whose cases every later
/// version must pass too.
pub(crate) fn try_fresh_seeds(
    screen: &mut Screen,
    source: &Source,
    clock: Clock,
) -> Result<Option<usize>> {
    let (start, allowed) = (Instant::now(), clock.time.mul_f64(CONFIRMING_SHARE));
    let fresh = screen.try_fresh_seeds(source, |so_far| {
        so_far.cases < FRESH_CASES && so_far.seeds < FRESH_SEEDS && start.elapsed() < allowed
    })?;
    Ok(fresh.map(|fresh| fresh.cases))
}
