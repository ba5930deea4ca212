//! Replaces code by what it does: opens a program's own arithmetic as gaps, and races those sketches
//! against the skeletons for its output.

use std::cmp::Reverse;
use std::time::Duration;

use golf_judge::Evidence;
use golf_judge::run::Interrupt;
use golf_search::Budget;
use golf_source::operator::Precedence;
use golf_source::syntax::range;
use golf_source::{Error, Result, Source};
use syn::Expr;

use super::Trust;
use super::difference::difference;
use super::edit::Draft;
use super::trials::Trials;
use super::version::Version;
use crate::search_task::program::only_output;
use crate::sketch::{Options, fill, sequence};

const OWN_GAP: &str = "fill a gap";
const SKELETON: &str = "another way to the same output";

/// The longest parts get a sketch each, as each must be compiled.
const MAX_GAPS: usize = 12;
/// A shorter expression has little to lose, and a longer one has no equal that a search would reach.
const EXPRESSION_BYTES: std::ops::RangeInclusive<usize> = 5..=40;
const SHORTEST_NUMBER: usize = 2;
/// A search has this fraction of the time that is left, and no more than this for each byte.
const TIME_SHARE: f64 = 0.8;
const TIME_PER_BYTE: Duration = Duration::from_millis(200);
/// Compiling the sketches takes about this long.
const LEAST_TIME: Duration = Duration::from_secs(2);
const MEMORY: usize = 512 << 20;

/// `None` unless the solution is a program with no input, and a shorter one is found.
pub(super) fn version(trials: &Trials, best: &Version) -> Result<Option<Version>> {
    let judge = trials.judge;
    let time =
        (trials.clock.time_left().mul_f64(TIME_SHARE)).min(TIME_PER_BYTE * best.text.len() as u32);
    if trials.evidence != Evidence::NoInput || !sequence::takes(judge)? || time < LEAST_TIME {
        return Ok(None);
    }
    let mut sketches = trials
        .draft(&best.text)
        .map_or(Vec::new(), |draft| own_gaps(trials, &draft));
    sketches.extend(sequence::skeletons(
        &only_output(judge)?.unwrap_or_default(),
    ));
    if sketches.is_empty() {
        return Ok(None);
    }
    let budget = Budget {
        time,
        memory: MEMORY,
        threads: rayon::current_num_threads(),
        stop_at: None,
        families: &[],
        interrupted: Interrupt::shared_flag(),
    };
    let options = Options {
        budget,
        charset: trials.charset(),
        trust: Trust::Draft,
        shorter_than: Some(best.text.len()),
    };
    let fillings = match fill(judge, &sketches, options, &|_| {}) {
        // No sketch of this program can be run.
        Err(Error::Request(_) | Error::File { .. }) => None,
        other => other?,
    };
    let shortest = fillings.and_then(|fillings| fillings.results.into_iter().next());
    Ok(shortest.map(|filled| match &*filled.family {
        OWN_GAP => best
            .clone()
            .then(OWN_GAP, &difference(&best.text, &filled.text), filled.text),
        family => best
            .clone()
            .then(SKELETON, &format!("a {family}"), filled.text),
    }))
}

/// The program with a gap over one part, for each part that is worth it.
fn own_gaps(trials: &Trials, draft: &Draft) -> Vec<(&'static str, Source)> {
    let gap = |expr: &Expr| {
        let (bytes, text) = (range(expr), draft.text_of(expr));
        let is_plain = EXPRESSION_BYTES.contains(&text.len()) && !text.contains(['"', '{']);
        let sign = match expr {
            Expr::Binary(_) | Expr::Cast(_) | Expr::MethodCall(_)
                if is_plain && Precedence::of(expr) > Precedence::Range =>
            {
                '?'
            }
            Expr::Lit(_)
                if text.len() >= SHORTEST_NUMBER
                    && text.bytes().all(|byte| byte.is_ascii_digit()) =>
            {
                '#'
            }
            _ => return None,
        };
        Some((bytes, sign))
    };
    let mut gaps = Vec::from_iter(draft.outline().exprs.iter().filter_map(gap));
    gaps.sort_by_key(|(bytes, _)| Reverse(bytes.len()));
    let sketch = |(bytes, sign): (std::ops::Range<usize>, char)| {
        let (before, after) = (&draft.text[..bytes.start], &draft.text[bytes.end..]);
        // The filling gets a space of its own, if it needs one.
        let (before, after) = (before.trim_end_matches(' '), after.trim_start_matches(' '));
        (
            OWN_GAP,
            trials.source(&format!("{before}{sign}({}){after}", &draft.text[bytes])),
        )
    };
    gaps.into_iter().take(MAX_GAPS).map(sketch).collect()
}
