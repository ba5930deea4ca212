//! The steps that take seconds to find, and when each is due.

use std::time::{Duration, Instant};

use golf_source::Result;

use super::behaviour::{self, Answers};
use super::trials::Trials;
use super::types::Types;
use super::version::Version;
use super::{packed_text, signatures, sketches};

/// While the rules keep finding savings, a search is still due after this fraction of the time.
const LONGEST_WAIT: f64 = 0.55;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Packing,
    Signatures,
    Tables,
    Sketches,
}

/// Each is due once this many batches in a row have saved nothing.
const KINDS: [(Kind, u32); 4] = [
    (Kind::Packing, 1),
    (Kind::Signatures, 1),
    (Kind::Tables, 2),
    (Kind::Sketches, 4),
];

pub(super) struct Searches {
    /// For each of [`KINDS`], the score that the leader must be below for it to be worth its time.
    due_below: [usize; KINDS.len()],
    last_ended: Instant,
    answers: Answers,
    /// Why a search inside the code was left out.
    left_out: Option<&'static str>,
    has_searched: bool,
}

impl Searches {
    pub(super) fn new(any_signature: bool) -> Self {
        let is_wanted = |kind| kind != Kind::Signatures || any_signature;
        Self {
            due_below: KINDS.map(|(kind, _)| if is_wanted(kind) { usize::MAX } else { 0 }),
            last_ended: Instant::now(),
            answers: Answers::default(),
            left_out: None,
            has_searched: false,
        }
    }

    /// Why there was no search inside the code, if there was none.
    pub(super) fn not_searched(&self) -> Option<&'static str> {
        self.left_out.filter(|_| !self.has_searched)
    }

    fn next(&self, score: usize) -> Option<usize> {
        self.due_below.iter().position(|&limit| score < limit)
    }

    /// Whether it is time for a search, when the rules have saved nothing in this many batches.
    pub(super) fn is_due(&self, trials: &Trials, score: usize, idle_batches: u32) -> bool {
        let wait = Duration::try_from_secs_f64(trials.clock.time.as_secs_f64() * LONGEST_WAIT);
        let is_overdue = wait.is_ok_and(|wait| self.last_ended.elapsed() > wait);
        self.next(score)
            .is_some_and(|next| is_overdue || idle_batches >= KINDS[next].1)
    }

    /// Makes the next search, on a leader with this score. Its results are not judged yet.
    pub(super) fn run(
        &mut self,
        trials: &mut Trials,
        leader: &Version,
        types: &std::sync::Arc<Types>,
        [score, shortest]: [usize; 2],
    ) -> Result<Vec<Version>> {
        let (Some(index), Some(mut draft)) = (self.next(score), trials.draft(leader)) else {
            self.due_below.fill(0);
            return Ok(Vec::new());
        };
        draft.types = types.clone();
        let found;
        (found, self.due_below[index]) = match KINDS[index].0 {
            Kind::Packing => (
                draft.versions(leader, packed_text::edits(trials, &draft)?),
                0,
            ),
            Kind::Signatures => (
                draft.versions(
                    leader,
                    signatures::edits(trials.judge, leader.source(), &draft),
                ),
                score,
            ),
            Kind::Tables => {
                let searched = behaviour::search(trials, leader, &draft, &mut self.answers)?;
                self.left_out = searched.left_out;
                self.has_searched |= searched.left_out.is_none() || !searched.versions.is_empty();
                (searched.versions, score)
            }
            Kind::Sketches => {
                let edits = sketches::edits(trials, leader, &draft, shortest)?;
                self.has_searched |= !edits.is_empty();
                let again_below = if edits.is_empty() {
                    score * 9 / 10
                } else {
                    score
                };
                (draft.versions(leader, edits), again_below)
            }
        };
        // A search that waits for this one must not wait as long again.
        if KINDS[index].0 != Kind::Packing {
            self.last_ended = Instant::now();
        }
        Ok(found)
    }
}
