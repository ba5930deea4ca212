//! Writes the requests that a sketch's `Driver` takes, and reads its replies.

use golf_source::Result;

use super::lanes::Choices;
use super::portable::driver::{CANDIDATES, Ending, GUESSES, PROBES, RunLimits, row_key};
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
    pub(super) ending: Ending,
    /// The case at which it ended, and the right bytes of output on that case.
    pub(super) progress: (usize, usize),
    /// A hash of the wrong output, or 0 if there was none.
    pub(super) mistake: i64,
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
    pub(super) fn push(&mut self, programs: &[Vec<Instruction>], choices: &Choices) -> usize {
        for program in programs {
            self.words.push(program.len() as i64);
            self.words
                .extend(program.iter().map(|instruction| instruction.encode()));
        }
        self.words
            .extend([choices.leaves, choices.leaves * choices.len].map(|n| n as i64));
        let start = self.words.len();
        for lane in 0..choices.len {
            self.words.extend(choices.candidate(lane));
        }
        self.len += choices.len;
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

/// Runs that are each given a script: the values of their first rows.
#[derive(Default)]
pub(super) struct Probes {
    words: Vec<i64>,
    len: usize,
}

impl Probes {
    /// It ends at the first row after its script. If that is of another site than the `usual` one, it is
    /// also tested for being hopeless.
    pub(super) fn push(&mut self, script: &[i64], usual: Option<usize>) {
        self.words.extend([usual.map_or(-1, |site| site as i64), 0]);
        put_list(&mut self.words, script);
        self.len += 1;
    }
}

/// Rows whose values are settled, so that a script need not give them.
#[derive(Clone, Copy)]
pub(super) struct Listed<'a> {
    /// Each one's key and value, in turn.
    pub(super) rows: &'a [i64],
    /// The earlier cases need no other rows.
    pub(super) first_case: usize,
}

impl Asker<'_> {
    /// Values that a site might have to give: the numbers that are expected next, and what would give
    /// those if it were joined to a term.
    pub(super) fn hints(&self, progress: (usize, usize), row: &Row) -> Vec<i64> {
        related(&self.runner.expected_numbers(progress), row)
    }

    /// Runs from the start, with random values for all but these rows.
    pub(super) fn guess(&mut self, rows: &[i64]) -> Result<Vec<Probed>> {
        let words = (1..=GUESSES).flat_map(|seed| [-1, seed, 0]).collect();
        self.probe(
            Some(Listed {
                rows,
                first_case: 0,
            }),
            &Probes {
                words,
                len: GUESSES as usize,
            },
        )
    }

    /// Whether any run with random values gets as far as some output.
    pub(super) fn guesses_reach_output(&mut self) -> Result<bool> {
        let runs = self.guess(&[])?;
        Ok(runs
            .iter()
            .any(|run| run.mistake != 0 || run.progress != (0, 0)))
    }

    /// A run from the start, on just these rows.
    pub(super) fn probe_with(&mut self, rows: &[i64]) -> Result<Probed> {
        let mut probes = Probes::default();
        probes.push(&[], None);
        Ok(self
            .probe(
                Some(Listed {
                    rows,
                    first_case: 0,
                }),
                &probes,
            )?
            .remove(0))
    }

    fn ask(&mut self, kind: i64, parts: &[&[i64]]) -> Result<Option<Vec<i64>>> {
        let head = [kind, self.limits.steps, self.limits.ends_early.into()];
        self.runner
            .ask(&[&[&head[..]], parts].concat().concat(), self.is_over)
    }

    /// The number and the ending of each that did not fail. If the process dies, none has finished.
    pub(super) fn run(&mut self, candidates: &Candidates) -> Result<Vec<(usize, Ending)>> {
        let sites = [self.sketch.sites.len() as i64];
        let Some(reply) = self.ask(CANDIDATES, &[&sites, &candidates.words])? else {
            return Ok((0..candidates.len)
                .map(|number| (number, Ending::Unfinished))
                .collect());
        };
        let endings = reply
            .chunks_exact(2)
            .map(|pair| (pair[0] as usize, Ending::decode(pair[1])));
        Ok(endings
            .filter(|&(number, _)| number < candidates.len)
            .collect())
    }

    /// What comes of each probe. With rows that are `listed`, a script's first value joins them.
    pub(super) fn probe(&mut self, listed: Option<Listed>, probes: &Probes) -> Result<Vec<Probed>> {
        if probes.len == 0 {
            return Ok(Vec::new());
        }
        let Listed { rows, first_case } = listed.unwrap_or(Listed {
            rows: &[],
            first_case: 0,
        });
        let head = [
            listed.is_some().into(),
            first_case as i64,
            rows.len() as i64,
        ];
        let reply = self.ask(PROBES, &[&head, rows, &probes.words])?;
        let mut reader = Reader(reply.as_deref().unwrap_or_default());
        let read = |_| {
            let is_missing = reader.0.is_empty();
            let (mut ending, progress) = (
                Ending::decode(reader.word()),
                (reader.size(), reader.size()),
            );
            let mistake = reader.word();
            let row = reader.list().split_first().map(|(&site, terms)| Row {
                site: site as usize,
                terms: terms.to_vec(),
            });
            let is_sound = |row: &Row| {
                (self.sketch.sites.get(row.site))
                    .is_some_and(|site| site.terms.len() == row.terms.len())
            };
            let row = row.filter(|row| ending == Ending::NewRow && is_sound(row));
            if is_missing || ending == Ending::NewRow && row.is_none() {
                ending = Ending::Unfinished;
            }
            Probed {
                ending,
                progress,
                mistake,
                row,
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

/// The numbers, and what would give them if it were joined to a term.
pub(super) fn related(numbers: &[i64], row: &Row) -> Vec<i64> {
    let mut related = numbers.to_vec();
    for (&n, &term) in numbers
        .iter()
        .flat_map(|n| row.terms.iter().map(move |term| (n, term)))
    {
        related.extend([
            n.wrapping_sub(term),
            n.wrapping_add(term),
            term.wrapping_sub(n),
            n ^ term,
        ]);
        related.extend(n.checked_div(term));
    }
    related
}
