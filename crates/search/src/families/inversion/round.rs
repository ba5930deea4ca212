//! The moves of a round that are still to be tried, in jobs that each take a moment.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::frame::{Frame, Move};

/// An amount of computing, in about nanoseconds. It is counted, not timed.
pub(super) type Work = f32;

/// A hole with more work than this leaves its moves to other jobs.
pub(super) const JOB_WORK: Work = 200_000.0;

/// A partial answer, from the outside in, and moves to try on it with the work for each.
pub(super) struct Job {
    pub(super) frames: Arc<[Frame]>,
    pub(super) moves: Vec<(Move, Work)>,
}

/// The next job is the last, so the round goes depth first and few moves wait at a time.
#[derive(Default)]
pub(super) struct Round(Mutex<Vec<Job>>);

impl Round {
    /// The likeliest moves will be tried first.
    pub(super) fn add(&self, frames: &[Frame], mut moves: Vec<(Move, Work)>) {
        if !moves.is_empty() {
            moves.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
            let frames = frames.into();
            self.waiting().push(Job { frames, moves });
        }
    }

    pub(super) fn next_job(&self) -> Option<Job> {
        let mut waiting = self.waiting();
        let Job { frames, moves } = waiting.last_mut()?;
        let mut total = 0.0;
        let last_to_fit = moves.iter().rposition(|(_, work)| {
            total += work;
            total >= JOB_WORK
        });
        match last_to_fit {
            None | Some(0) => waiting.pop(),
            Some(at) => Some(Job {
                frames: frames.clone(),
                moves: moves.split_off(at),
            }),
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.waiting().is_empty()
    }

    fn waiting(&self) -> MutexGuard<'_, Vec<Job>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
