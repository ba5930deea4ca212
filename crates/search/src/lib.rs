//! Finds a short Rust expression that fits a table, such as `393%x%12` for five chess pieces.
//!
//! Start at [`search`], which takes a [`Request`] and returns [`Findings`]. Inside it:
//!
//! - `bank` lists short expressions, shortest first;
//! - each of the `families` tries to finish them into an answer of one form, such as `K%h%m`;
//! - `results` checks every proposed answer on every row, and keeps the best;
//! - `schedule` shares the time between the bank and the families.
//!
//! [`sketch`] is a search of its own, for gaps whose values no table can state.
//! [`fit_loops`] looks for a short loop in place of an expression.
//!
//! `docs/search-method.md` explains the methods. This package compiles and runs no code.

mod arithmetic;
mod bank;
mod comparing;
mod expr;
mod families;
mod findings;
mod loops;
mod problem;
mod question;
mod request;
mod results;
mod schedule;
mod shape;
pub mod sketch;
mod stop;
mod strategy;
mod terms;
mod trend;
mod turn;
mod value_set;

use std::time::Instant;

pub use expr::{LARGEST_LITERAL, Variable};
pub use families::{family_ids, lookup_family};
pub use findings::{Findings, Found, Operand};
use golf_source::{Error, Result};
pub use loops::fit_loops;
use problem::Problem;
pub use question::Question;
pub use request::{
    Budget, IndexSpelling, MAX_ROWS, MAX_WORD_BYTES, Request, ResultForm, WordLayout,
};
use results::BestResults;
use stop::Stop;
pub use value_set::ValueSet;

/// Calls `on_improvement` with each result that is shorter than all before it.
///
/// Returns `None` if the search is stopped before a challenge's rows are reduced to `MAX_ROWS`.
pub fn search(
    request: &Request,
    budget: Budget,
    on_improvement: &(dyn Fn(&Found) + Sync),
) -> Result<Option<Findings>> {
    let stop = &Stop::new(budget.interrupted);
    stop.after(budget.time, || {
        let start = Instant::now();
        let Some(problem) = Problem::new(request.clone(), stop).map_err(Error::Request)? else {
            return Ok(None);
        };
        let results = BestResults::new(&problem, stop, family_ids().count(), on_improvement);
        let only_shape = [families::shape::FAMILY.name.into()];
        let budget = match problem.shape {
            Some(_) => Budget {
                families: &only_shape,
                ..budget
            },
            None => budget,
        };
        let level = schedule::run(&problem, &results, budget, stop, start)?;
        let complete_to = (results.shortest().saturating_sub(1 + request.overhead()))
            .min(level + problem.discount());
        let terms = problem
            .terms
            .iter()
            .map(|term| term.expr.print(&problem.scope));
        Ok(Some(Findings {
            opposite: results.shorter_opposite(),
            results: results.into_vec(),
            verified: false,
            evidence: None,
            shape_swept_to: problem.shape.as_ref().map(|_| level),
            complete_to: budget
                .allows(families::enumeration::FAMILY.name)
                .then_some(complete_to),
            uses_terms_once: problem.discount() > 0,
            within_32_bits: problem.ty.max > i32::MAX as u128,
            terms: terms.collect(),
        }))
    })
}
