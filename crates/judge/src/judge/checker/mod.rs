//! Whether a result is right. Each way of deciding that is one file, chosen in [`of`].

mod answer;
mod any_order;
mod by_argument;
mod equality;
mod hook;
mod not_blank;
mod numbers;
mod sameness;

use std::sync::Arc;

pub use answer::Difference;
pub(super) use answer::{Answer, Checker};
pub(super) use sameness::trimmed;

use crate::collection::Rules;
use crate::collection::manifest::{Kind, Manifest, Strictness};
use crate::run::Hooks;

pub(super) fn of(manifest: &Arc<Manifest>, hooks: &Arc<Hooks>) -> Arc<dyn Checker> {
    let (result, rules) = (
        manifest.signature.result.clone(),
        manifest.comparison.clone(),
    );
    if manifest.has_check_hook {
        let (manifest, hooks) = (manifest.clone(), hooks.clone());
        Arc::new(hook::ByHook { manifest, hooks })
    } else if rules.order == Strictness::Any && result.is_sequence() {
        Arc::new(any_order::AnyOrder { result, rules })
    } else {
        Arc::new(equality::Equality { result, rules })
    }
}

/// Adds what it takes to judge a solution's whole run: the outputs of many arguments at once, or
/// what a site asks beyond a right result.
pub(super) fn of_runs(manifest: &Manifest, checker: Arc<dyn Checker>) -> Arc<dyn Checker> {
    match (&manifest.each_argument, manifest.rules, manifest.kind) {
        // `judge/check.rs` takes a whole run, and has no use for what is expected.
        (Some(_), ..) if manifest.has_check_hook => checker,
        // Under any rules, a run that has been narrowed to one argument may rightly print nothing.
        (Some(each), ..) => Arc::new(by_argument::ByArgument {
            each: each.clone(),
            order: manifest.comparison.order,
            checker,
        }),
        (None, Rules::CodeGolf, Kind::Program) => Arc::new(not_blank::NotBlank(checker)),
        (None, ..) => checker,
    }
}
