//! What a family implements, and the ways through the bank that several families share.

pub(super) mod constant;
pub(super) mod rounds;
pub(super) mod sieve;
pub(super) mod solver;
pub(super) mod windows;

use super::bank::Bank;
use super::problem::Problem;
use super::turn::{Progress, Turn};

/// Describes a family: one form of answer, and the strategies that look for it.
pub(super) struct Family {
    /// Its name for `--family` and in results.
    pub(super) name: &'static str,
    /// Each strategy's weight, which sets its share of the time, and its constructor.
    pub(super) strategies: &'static [(f64, Constructor)],
}

/// Returns `None` if the strategy does not apply to the problem.
type Constructor = fn(&Problem) -> Option<Box<dyn Strategy>>;

/// One way to turn the bank's expressions into answers.
pub(super) trait Strategy: Send {
    /// Works until the turn is over, or there is nothing to do.
    fn step(&mut self, turn: &Turn, bank: &Bank) -> Progress;

    /// The level up to which it has tried every expression. Only the enumeration claims one.
    fn complete_to(&self) -> usize {
        0
    }

    /// What to multiply its weight by, if it can tell that better than its results so far do.
    fn own_boost(&self) -> Option<f64> {
        None
    }
}

pub(super) fn boxed(strategy: impl Strategy + 'static) -> Box<dyn Strategy> {
    Box::new(strategy)
}
