//! Decides whether a solution is right. It prints nothing.
//!
//! [`Judge`] joins three parts: `cases` supplies inputs with their expected results, `runner` tries
//! a compiled solution on them, and a `checker` says which results are right.

mod best;
mod cases;
mod checked;
mod checker;
mod evidence;
mod fresh;
mod front;
mod made;
mod narrow;
mod observe;
mod outcome;
mod rehearsal;
mod runner;
mod sample;
mod screen;
mod shrink;
mod simpler;
pub mod test_challenge;
mod timing;
mod verdict;

pub use best::Best;
pub use checked::Checked;
pub use checker::Difference;
pub use evidence::Evidence;
pub use fresh::{FreshEvidence, FreshSeeds};
pub use front::{Answers, Case, Judge};
pub use made::{MadeCases, MadeInputs};
pub use observe::{Batches, Observed};
pub use outcome::{Cause, FailingCase, Outcome, Trigger};
pub use rehearsal::{Expectation, Rehearsal, RehearsalCase};
pub use screen::{Mismatch, Patience, Screen, Screened};
pub use timing::Timing;
pub use verdict::Verdict;
