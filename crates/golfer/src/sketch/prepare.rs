//! Compiles the sketches, and meanwhile makes the cases that they must pass.

use golf_judge::collection::manifest::Kind;
use golf_judge::parallel::in_parallel;
use golf_judge::run::{Host, confine};
use golf_judge::{Evidence, Judge, MadeCases, Rehearsal};
use golf_source::cutoff::Cutoff;
use golf_source::syntax::with_deep_stack;
use golf_source::{Error, Result, Source};

use super::Options;
use super::compiled::{CompiledSketch, Parsed};
use super::runner::{self, Cases};
use crate::evidence::{EvidenceLevel, Trust, evidence_for};
use crate::specification::made_cases;

/// What is ready once the sketches have been compiled.
pub(super) struct Prepared<'a> {
    /// Each with its family.
    pub(super) sketches: Vec<(&'static str, CompiledSketch)>,
    pub(super) cases: Cases<'a>,
    pub(super) made: MadeCases,
    pub(super) evidence: Evidence,
    pub(super) existing_bytes: Option<usize>,
}

pub(super) fn prepare<'a>(
    judge: &'a Judge,
    sketches: &[(&'static str, Source)],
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
        in_parallel(sketches, |(family, sketch)| {
            match with_deep_stack(|| Parsed::new(host, sketch)?.compile(host, sketch))? {
                // Of several that golf wrote, some may have a gap that cannot be searched.
                Err(Error::Request(_) | Error::File { .. }) if sketches.len() > 1 => Ok(None),
                compiled => Ok(Some((*family, compiled?))),
            }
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
    let cutoff = Cutoff::current();
    let (sketches, cases) = rayon::join(|| cutoff.enter(compile), || cutoff.enter(make_cases));
    let (sketches, (cases, made, evidence, existing_bytes)) = (sketches?, cases?);
    Ok(Prepared {
        sketches: sketches.into_iter().flatten().collect(),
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
