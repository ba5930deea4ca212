//! Writes the requests that a sketch's `Driver` takes, and reads its replies.

use golf_source::Result;

use super::lanes::Choices;
use super::portable::driver::{CANDIDATES, Ending, Outcome, PROBES, RunLimits, row_key};
use super::portable::machine::Instruction;
use super::portable::words::{Reader, put_list};
use super::{Runner, Sketch};

/// A site, and the value of each of its terms.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Row {
    pub(super) site: usize,
    pub(super) terms: Vec<i64>,
}

impl Row {
    pub(super) fn key(&self) -> i64 {
        row_key(self.site, &self.terms)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Probed {
    pub(super) outcome: Outcome,
    /// The row that it ended at, if that is how it ended.
    pub(super) row: Option<Row>,
}

/// A runner that is asked under one set of limits.
pub(super) struct Asker<'a> {
    pub(super) runner: &'a mut dyn Runner,
    pub(super) sketch: &'a Sketch,
    pub(super) limits: RunLimits,
    pub(super) is_over: &'a dyn Fn() -> bool,
}

/// Candidates to be run to their end.
#[derive(Default)]
pub(super) struct Candidates {
    words: Vec<i64>,
    pub(super) len: usize,
}

impl Candidates {
    /// Returns where their choices start, for [`Self::choices`].
    pub(super) fn push(
        &mut self,
        programs: &[Vec<Instruction>],
        choices: &Choices,
        lanes: &[u32],
    ) -> usize {
        for program in programs {
            self.words.push(program.len() as i64);
            self.words
                .extend(program.iter().map(|instruction| instruction.encode()));
        }
        self.words
            .extend([choices.leaves, choices.leaves * lanes.len()].map(|n| n as i64));
        let start = self.words.len();
        for &lane in lanes {
            self.words.extend(choices.candidate(lane as usize));
        }
        self.len += lanes.len();
        start
    }

    pub(super) fn choices(&self, start: usize, leaves: usize) -> &[i64] {
        &self.words[start..][..leaves]
    }

    pub(super) fn clear(&mut self) {
        self.words.clear();
        self.len = 0;
    }
}

/// Runs that are given the value of some rows. A list of rows is each one's key and value, in turn.
#[derive(Default)]
pub(super) struct Probes {
    words: Vec<i64>,
    len: usize,
}

impl Probes {
    /// It ends at the first row that is not listed.
    pub(super) fn push(&mut self, rows: &[i64]) {
        self.push_guessing(rows, 0);
    }

    /// It takes small random values for the rows that are not listed.
    pub(super) fn push_guessing(&mut self, rows: &[i64], seed: i64) {
        self.words.push(seed);
        put_list(&mut self.words, rows);
        self.len += 1;
    }
}

impl Asker<'_> {
    fn ask(&mut self, kind: i64, parts: &[&[i64]]) -> Result<Option<Vec<i64>>> {
        let head = [kind, self.limits.steps, self.limits.ends_early.into()];
        self.runner
            .ask(&[&[&head[..]], parts].concat().concat(), self.is_over)
    }

    /// The number and the ending of each that did not fail. If the process dies, none has finished.
    pub(super) fn run(&mut self, candidates: &Candidates) -> Result<Vec<(usize, Ending)>> {
        let sites = [self.sketch.sites.len() as i64];
        let Some(reply) = self.ask(CANDIDATES, &[&sites, &candidates.words])? else {
            return Ok(vec![(0, Ending::Unfinished)]);
        };
        let endings = reply
            .chunks_exact(2)
            .map(|pair| (pair[0] as usize, Ending::decode(pair[1])));
        Ok(endings
            .filter(|&(number, _)| number < candidates.len)
            .collect())
    }

    /// What comes of each probe, when all start at `first_case` and also list the `shared` rows.
    pub(super) fn probe(
        &mut self,
        shared: &[i64],
        first_case: usize,
        probes: &Probes,
    ) -> Result<Vec<Probed>> {
        if probes.len == 0 {
            return Ok(Vec::new());
        }
        let reply = self.ask(
            PROBES,
            &[
                &[shared.len() as i64],
                shared,
                &[first_case as i64],
                &probes.words,
            ],
        )?;
        let mut reader = Reader(reply.as_deref().unwrap_or_default());
        let read = |_| {
            let is_missing = reader.0.is_empty();
            let mut outcome = Outcome {
                ending: Ending::decode(reader.word()),
                progress: (reader.size(), reader.size()),
                mistake: reader.word(),
            };
            let row = reader.list().split_first().map(|(&site, terms)| Row {
                site: site as usize,
                terms: terms.to_vec(),
            });
            let is_sound = |row: &Row| {
                (self.sketch.sites.get(row.site))
                    .is_some_and(|site| site.terms.len() == row.terms.len())
            };
            let row = row.filter(is_sound);
            if is_missing || row.is_some() != (outcome.ending == Ending::NewRow) {
                outcome.ending = Ending::Unfinished;
            }
            Probed {
                row: row.filter(|_| outcome.ending == Ending::NewRow),
                outcome,
            }
        };
        Ok((0..probes.len).map(read).collect())
    }
}

/// What a loop's bound is held at while the other gaps are searched.
pub(super) fn pinned_bound(sketch: &Sketch, site: usize) -> i64 {
    sketch.sites[site].ty.largest().min(1 << 30)
}

/// The least bound up to `most` that is not too low, if the sketch passes with it.
pub(super) fn least_bound(
    most: i64,
    mut ending_with: impl FnMut(i64) -> Result<Ending>,
) -> Result<Option<i64>> {
    let (mut low, mut high, mut passing) = (0, most, None);
    while low <= high {
        // A bound is usually small, and a run with a large one can be long.
        let bound = (low + (high - low) / 2).min(2 * low + 16);
        match ending_with(bound)? {
            Ending::Short => low = bound + 1,
            ending => {
                (high, passing) = (
                    bound - 1,
                    (ending == Ending::Passed).then_some(bound).or(passing),
                )
            }
        }
    }
    Ok(passing)
}
