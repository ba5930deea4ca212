//! Fills the gaps of a sketch: a solution with `?` for an expression and `#` for a constant.
//!
//! Start at [`fill`]. `gaps` and `layout` read the sketch, `types` asks rustc about it, and `compiled` builds it
//! once. The search package then tries fillings through `runner`, and `results` has the judge confirm them.

mod compiled;
mod forced;
mod gaps;
mod instrument;
mod layout;
mod prepare;
mod results;
mod runner;
#[cfg(test)]
mod runtime;
pub mod sequence;
mod splice;
mod terms;
mod types;

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use golf_judge::{Evidence, Judge, Screen};
use golf_search::Budget;
pub use golf_search::sketch::Completeness;
use golf_search::sketch::{Enumeration, Referee, Runner, fails_before_any_gap};
use golf_source::abilities::can_reach_outside;
use golf_source::quoted::Charset;
use golf_source::{Error, Result, Source};
use prepare::prepare;
use results::{Results, SketchResults};
use runner::SketchRunner;

use crate::clock::Clock;
use crate::evidence::{EvidenceLevel, Trust};

/// The fraction of the time that may go on finding what the output forces.
const FORCING_SHARE: f64 = 0.15;
/// The solvers of those tables and the enumeration then take turns. A solver starts afresh each time,
/// so its turns grow quickly, and its last has this fraction of the time that is left.
const FIRST_SOLVING: Duration = Duration::from_millis(200);
const SOLVING_GROWTH: u32 = 4;
const LAST_SOLVING_SHARE: f64 = 0.6;
/// With several sketches, the solvers stop after this many turns, as few of the tables can have a short answer.
const SOLVING_TURNS_IN_A_RACE: u32 = 2;
/// A sketch whose gaps may take this many bytes gets whole turns.
const AMPLE_ROOM: usize = 32;
/// Several sketches take turns that double. The first are at least this long, or this fraction of a sketch's share.
const FIRST_TURN: Duration = Duration::from_millis(60);
const FIRST_TURNS_PER_SHARE: u32 = 4;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub budget: Budget<'a>,
    pub charset: Charset,
    pub trust: Trust,
    /// The length that a result must beat, if a solution is known already.
    pub shorter_than: Option<usize>,
}

/// A solution that has passed the judge.
pub struct Filled {
    pub text: String,
    /// What stands in each place.
    pub gaps: Vec<String>,
    /// `sketch`, or the kind of program that was tried for a sequence.
    pub family: String,
}

pub struct Fillings {
    /// The best of each family, the shortest first.
    pub results: Vec<Filled>,
    pub evidence: Evidence,
    /// On how many inputs beyond the challenge's cases the results agree with a solution that is known.
    pub made_cases: usize,
    /// The length of the code that the gaps were put over, if that is a solution.
    pub existing_bytes: Option<usize>,
    /// `None` for several sketches, and for one whose runs can affect each other.
    pub completeness: Option<Completeness>,
    /// What the gaps could use, each with its type.
    pub terms: Vec<String>,
    pub fails_before_any_gap: bool,
}

impl Fillings {
    fn none(evidence: Evidence) -> Self {
        Self {
            results: Vec::new(),
            evidence,
            made_cases: 0,
            existing_bytes: None,
            completeness: None,
            terms: Vec::new(),
            fails_before_any_gap: false,
        }
    }
}

/// Finds the shortest filling of any of the sketches, which share a signature and each have a family's name. `on_improvement` gets
/// each solution that is shorter than all before it. `None` if the time ends before they are compiled.
pub fn fill(
    judge: &Judge,
    sketches: &[(&'static str, Source)],
    options: Options,
    on_improvement: &(dyn Fn(&str) + Sync),
) -> Result<Option<Fillings>> {
    let clock = Clock::start(options.budget.time);
    let Some(prepared) = clock.explore(|| prepare(judge, sketches, options))? else {
        return Ok(None);
    };
    if let [(_, only)] = &prepared.sketches[..]
        && fails_before_any_gap(
            &only.sketch,
            &mut SketchRunner::new(&only.program, &prepared.cases),
            &|| !clock.has_time(),
        )?
    {
        return Ok(Some(Fillings {
            fails_before_any_gap: true,
            ..Fillings::none(prepared.evidence)
        }));
    }
    let bar = prepared
        .existing_bytes
        .into_iter()
        .chain(options.shorter_than)
        .min();
    let results = Results {
        screen: Mutex::new(Screen::new(judge, &prepared.made)?),
        clock,
        bar: bar.unwrap_or(usize::MAX).into(),
        stop_at: options.budget.stop_at,
        found: Mutex::default(),
        on_improvement,
    };
    let entrants =
        Vec::from_iter(
            prepared
                .sketches
                .iter()
                .map(|(family, compiled)| SketchResults {
                    compiled,
                    family,
                    results: &results,
                }),
        );
    let mut enumerations = Vec::from_iter(
        prepared
            .sketches
            .iter()
            .map(|(_, compiled)| Enumeration::new(&compiled.sketch)),
    );
    let mut race = |clock: Clock| {
        let mut running = Vec::from_iter(entrants.iter().zip(&mut enumerations));
        let mut turn = FIRST_TURN
            .max(clock.time_left() / (FIRST_TURNS_PER_SHARE * running.len().max(1) as u32));
        while !running.is_empty() && clock.has_time() && !results.is_satisfied() {
            let (is_alone, mut unfinished) = (running.len() == 1, Vec::new());
            for (entrant, enumeration) in running {
                // One with little room can save little.
                let weight = entrant.max_bytes().clamp(1, AMPLE_ROOM) as f64 / AMPLE_ROOM as f64;
                let time = if is_alone {
                    clock.time_left()
                } else {
                    clock.time_left().min(turn.mul_f64(weight))
                };
                let new_runner = || {
                    Box::new(SketchRunner::new(
                        &entrant.compiled.program,
                        &prepared.cases,
                    )) as Box<dyn Runner>
                };
                if !enumeration.run(
                    Budget {
                        time,
                        ..options.budget
                    },
                    &new_runner,
                    entrant,
                )? {
                    unfinished.push((entrant, enumeration));
                }
            }
            (running, turn) = (unfinished, (turn * 2).min(clock.time));
        }
        Ok::<_, Error>(!running.is_empty())
    };

    // A short filling is found sooner than its table is, and leaves the solvers less to do.
    if race(Clock::start(
        clock.time_left().min(FIRST_TURN * entrants.len() as u32),
    ))? {
        let evidence = match options.trust {
            Trust::Cases => EvidenceLevel::AllInputs,
            Trust::Draft => prepared.evidence.into(),
        };
        let (forcing, mut tables) = (clock.part(FORCING_SHARE), Vec::new());
        for entrant in entrants
            .iter()
            .filter(|entrant| entrant.max_bytes() > 0 && !results.is_satisfied())
        {
            tables.extend(
                forced::table(entrant, &prepared.cases, evidence, forcing)?
                    .map(|table| (entrant, table)),
            );
        }
        let mut turn = FIRST_SOLVING * tables.len() as u32;
        let turns = if entrants.len() > 1 {
            SOLVING_TURNS_IN_A_RACE
        } else {
            u32::MAX
        };
        for _ in (0..turns).take_while(|_| !tables.is_empty() && !results.is_satisfied()) {
            let is_last = turn * 2 * SOLVING_GROWTH > clock.time_left();
            let solving = if is_last {
                clock.part(LAST_SOLVING_SHARE / entrants.len().min(3) as f64)
            } else {
                Clock::start(turn)
            };
            for (done, (entrant, table)) in tables
                .iter()
                .enumerate()
                .filter(|_| !results.is_satisfied())
            {
                let time = solving.time_left() / (tables.len() - done) as u32;
                forced::solve(
                    entrant,
                    table,
                    options.charset,
                    Budget {
                        time,
                        ..options.budget
                    },
                )?;
            }
            if is_last || !race(Clock::start(turn))? {
                break;
            }
            turn *= SOLVING_GROWTH;
        }
        race(clock)?;
    }

    let only = entrants.first().filter(|_| entrants.len() == 1);
    let completeness = only.filter(|only| !can_reach_outside(only.compiled.source.text()));
    let mut terms = Vec::new();
    for gap in only
        .iter()
        .flat_map(|only| &only.compiled.sketch.gaps)
        .filter(|gap| !gap.is_constant)
    {
        let site = &prepared.sketches[0].1.sketch.sites[gap.site];
        for term in site.terms[..site.offered]
            .iter()
            .map(|term| format!("{}: {}", term.text, term.ty))
        {
            terms.extend((!terms.contains(&term)).then_some(term));
        }
    }
    let mut found =
        std::mem::take(&mut *results.found.lock().unwrap_or_else(PoisonError::into_inner));
    found.reverse();
    Ok(Some(Fillings {
        results: found,
        evidence: prepared.evidence,
        made_cases: prepared.made.count(),
        existing_bytes: prepared.existing_bytes,
        completeness: completeness.map(|only| enumerations[0].completeness(only.max_bytes())),
        terms,
        fails_before_any_gap: false,
    }))
}
