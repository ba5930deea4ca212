//! Fills the gaps of a sketch: a solution with `?` for an expression and `#` for a constant.
//!
//! Start at [`fill`]. `gaps` and `layout` read the sketch, `types` asks rustc about it, and `compiled` builds it
//! once. The search package then tries fillings through `runner`, and `results` has the judge confirm them.

mod compiled;
mod forced;
mod gaps;
mod layout;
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

use compiled::{CompiledSketch, Parsed};
use golf_judge::collection::manifest::Kind;
use golf_judge::parallel::in_parallel;
use golf_judge::run::{Host, confine};
use golf_judge::{Evidence, Judge, MadeCases, Rehearsal, Screen};
use golf_search::Budget;
pub use golf_search::sketch::Completeness;
use golf_search::sketch::{Enumeration, Referee, Runner, fails_before_any_gap};
use golf_source::abilities::can_reach_outside;
use golf_source::quoted::Charset;
use golf_source::syntax::with_deep_stack;
use golf_source::{Error, Result, Source};
use results::{Results, SketchResults};
use runner::{Cases, SketchRunner};

use crate::clock::Clock;
use crate::evidence::{EvidenceLevel, evidence_for};
use crate::shorten::Trust;
use crate::specification::made_cases;

/// The fraction of the time that may go on finding what the output forces.
const FORCING_SHARE: f64 = 0.25;
/// The solvers of those tables and the enumeration then take turns, each with this fraction of the time that is left.
const SHARES: [(f64, f64); 2] = [(0.06, 0.25), (0.7, 1.0)];
/// Several sketches take turns that start this short, and double.
const FIRST_TURN: Duration = Duration::from_millis(60);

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

/// What is ready once the sketches have been compiled.
struct Prepared<'a> {
    sketches: Vec<CompiledSketch>,
    cases: Cases<'a>,
    made: MadeCases,
    evidence: Evidence,
    existing_bytes: Option<usize>,
}

/// Finds the shortest filling of any of the sketches, which share a signature and each have a family's name. `on_improvement` gets
/// each solution that is shorter than all before it. `None` if the time ends before they are compiled.
pub fn fill(
    judge: &Judge,
    sketches: &[(&str, Source)],
    options: Options,
    on_improvement: &(dyn Fn(&str) + Sync),
) -> Result<Option<Fillings>> {
    let clock = Clock::start(options.budget.time);
    let Some(prepared) = clock.explore(|| prepare(judge, sketches, options))? else {
        return Ok(None);
    };
    if let [only] = &prepared.sketches[..]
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
    let entrants = Vec::from_iter(prepared.sketches.iter().zip(sketches).map(
        |(compiled, (family, _))| SketchResults {
            compiled,
            family,
            results: &results,
        },
    ));
    let mut enumerations = Vec::from_iter(
        prepared
            .sketches
            .iter()
            .map(|compiled| Enumeration::new(&compiled.sketch)),
    );
    let mut race = |clock: Clock| {
        let mut running = Vec::from_iter(entrants.iter().zip(&mut enumerations));
        let mut turn = FIRST_TURN;
        while !running.is_empty() && clock.has_time() && !results.is_satisfied() {
            let (is_alone, mut unfinished) = (running.len() == 1, Vec::new());
            for (entrant, enumeration) in running {
                let time = if is_alone {
                    clock.time_left()
                } else {
                    clock.time_left().min(turn)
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
            (running, turn) = (unfinished, turn * 2);
        }
        Ok::<_, Error>(!running.is_empty())
    };

    // A short filling is found sooner than its table is, and leaves the solvers less to do.
    if race(Clock::start(
        clock.time_left().min(FIRST_TURN * entrants.len() as u32),
    ))? {
        let (forcing, mut tables) = (clock.part(FORCING_SHARE), Vec::new());
        for entrant in entrants
            .iter()
            .filter(|entrant| entrant.max_bytes() > 0 && !results.is_satisfied())
        {
            tables.extend(
                forced::table(entrant, &prepared.cases, prepared.evidence.into(), forcing)?
                    .map(|table| (entrant, table)),
            );
        }
        for (solving, enumerating) in SHARES {
            let solving = clock.part(solving);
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
            if !race(if tables.is_empty() {
                clock
            } else {
                clock.part(enumerating)
            })? {
                break;
            }
        }
    }

    let only = Some(&entrants[0]).filter(|_| entrants.len() == 1);
    let completeness = only.filter(|only| !can_reach_outside(only.compiled.source.text()));
    let mut terms = Vec::new();
    for gap in only
        .iter()
        .flat_map(|only| &only.compiled.sketch.gaps)
        .filter(|gap| !gap.is_constant)
    {
        let site = &prepared.sketches[0].sketch.sites[gap.site];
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

fn prepare<'a>(
    judge: &'a Judge,
    sketches: &[(&str, Source)],
    Options { trust, budget, .. }: Options,
) -> Result<Prepared<'a>> {
    let (runtime, first) = (runner::runtime(), &sketches[0].1);
    let host = &Host {
        judge,
        runtime: &runtime,
    };
    let manifest = &judge.challenge().manifest;
    if manifest.is_quine {
        return Err(Error::file(
            &manifest.path,
            "a quine's output changes with each filling, so golf cannot search in one",
        ));
    }
    if let Some(objection) = confine::objection_to_altering(first) {
        return Err(Error::file(first.path(), objection));
    }
    let parsed = Parsed::new(host, first)?;
    let (plain, existing) = (first.with_text(parsed.plain()), parsed.existing(first));

    let reference = judge.challenge().reference();
    if matches!((trust, &existing, &reference), (Trust::Draft, None, None)) {
        refuse_examples_alone(judge, &plain)?;
    }

    let compile = || {
        in_parallel(sketches, |(_, sketch)| {
            with_deep_stack(|| Parsed::new(host, sketch)?.compile(host, sketch))?
        })
    };
    let make_cases = || {
        let evidence = evidence_for(judge, &plain)?;
        let passing = match existing {
            Some(existing) if judge.check(&existing)?.passed() => Some(existing),
            _ => None,
        };
        let reference = reference.map(|reference| reference.source()).transpose()?;
        let made = match (trust, passing.as_ref().or(reference.as_ref())) {
            (Trust::Draft, Some(known)) => made_cases(judge, known)?,
            (Trust::Draft, None) => {
                refuse_examples_alone(judge, &plain).map(|()| MadeCases::default())?
            }
            (Trust::Cases, _) => MadeCases::default(),
        };
        host.prepare(&plain)?;
        let cases = Cases::new(
            Rehearsal::new(judge, &plain, &made)?,
            manifest.kind == Kind::Program,
            // The forms have the other half.
            budget.memory / 2 / budget.threads,
        );
        Ok((
            cases,
            made,
            evidence,
            passing.map(|source| source.text().len()),
        ))
    };
    let cutoff = golf_source::cutoff::Cutoff::current();
    let (sketches, cases) = rayon::join(|| cutoff.enter(compile), || cutoff.enter(make_cases));
    let (sketches, (cases, made, evidence, existing_bytes)) = (sketches?, cases?);
    Ok(Prepared {
        sketches,
        cases,
        made,
        evidence,
        existing_bytes,
    })
}

fn refuse_examples_alone(judge: &Judge, sketch: &Source) -> Result<()> {
    if EvidenceLevel::from(evidence_for(judge, sketch)?) > EvidenceLevel::Examples {
        return Ok(());
    }
    let problem = "a filling that fits a list of examples may fail on other inputs; give the challenge a `reference`, \
                   put each gap over working code as in `?(a+b)`, or add --trust-cases";
    Err(Error::file(&judge.challenge().manifest.path, problem))
}
