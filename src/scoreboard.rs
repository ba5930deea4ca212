//! Every solution of some challenges, judged and ranked.

use crate::judge::{Diagnostic, Fault};
use crate::parallel::in_parallel;
use crate::{Challenge, Error, Judge, Outcome, Result, Solution};

/// The standings of some challenges. It displays as `golf score` prints it, without colour.
#[derive(Debug)]
pub struct Scoreboard {
    pub(crate) standings: Vec<Standings>,
}

#[derive(Debug)]
pub(crate) struct Standings {
    pub(crate) challenge: Challenge,
    /// Passing solutions first, then by bytes, then by name.
    pub(crate) entries: Vec<Entry>,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) technique: Option<String>,
    /// A file that is not text has no score.
    pub(crate) bytes: Option<usize>,
    /// Ties share a rank, and a failed solution has none.
    pub(crate) rank: Option<usize>,
    pub(crate) outcome: Outcome,
    /// Why its note could not be read.
    pub(crate) warning: Option<Error>,
}

impl Scoreboard {
    /// Judges every solution, in parallel, calling `on_judged` after each.
    pub fn judge(challenges: Vec<Challenge>, on_judged: impl Fn() + Sync) -> Result<Self> {
        let judges: Vec<_> = challenges
            .into_iter()
            .map(Judge::new)
            .collect::<Result<_>>()?;
        // Cases first, or a challenge's solutions would each hold a thread to wait for them.
        in_parallel(&judges, Judge::evidence)?;
        let standings = in_parallel(&judges, |judge| {
            let challenge = judge.challenge().clone();
            let entries = in_parallel(&challenge.solutions(), |solution| {
                Entry::judge(judge, solution).inspect(|_| on_judged())
            })?;
            Ok(Standings {
                challenge,
                entries: ranked(entries),
            })
        })?;
        Ok(Self { standings })
    }

    /// Whether every solution passed.
    pub fn all_pass(&self) -> bool {
        let mut entries = self.standings.iter().flat_map(|s| &s.entries);
        entries.all(|entry| entry.outcome.passed())
    }
}

impl Entry {
    fn judge(judge: &Judge, solution: &Solution) -> Result<Self> {
        let (note, warning) = match solution.note() {
            Ok(note) => (note, None),
            Err(error) => (None, Some(error)),
        };
        let (bytes, outcome) = match solution.source() {
            Ok(source) => (Some(source.bytes()), judge.check(&source)?),
            // A file that rustc could not read either fails alone.
            Err(error) => {
                let problem = match error {
                    Error::File { problem, .. } => problem,
                    other => other.to_string(),
                };
                let fault = Fault::CompileError(vec![Diagnostic::unplaced(problem)]);
                let path = judge.challenge().path(&format!("{}.rs", solution.name()));
                (None, Outcome::unbuilt(&path, fault))
            }
        };
        Ok(Self {
            name: solution.name().to_owned(),
            technique: note.and_then(|note| note.technique().map(str::to_owned)),
            bytes,
            rank: None,
            warning,
            outcome,
        })
    }
}

fn ranked(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.sort_by_key(|entry| (!entry.outcome.passed(), entry.bytes));
    let scores: Vec<_> = entries.iter().map(|entry| entry.bytes).collect();
    for entry in entries.iter_mut().filter(|entry| entry.outcome.passed()) {
        entry.rank = scores
            .iter()
            .position(|&bytes| bytes == entry.bytes)
            .map(|i| i + 1);
    }
    entries
}
