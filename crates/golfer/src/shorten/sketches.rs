//! Opens a draft's own arithmetic as gaps. Unlike a traced table, a sketch lets a part take other values
//! and read other variables, so long as the results stay the same.

use std::cmp::Reverse;
use std::time::Duration;

use golf_judge::Evidence;
use golf_source::operator::Precedence;
use golf_source::syntax::{encloses, range};
use golf_source::{Error, Result, Source};
use syn::Expr;

use super::edit::{Draft, Edit};
use super::rule::Rule;
use super::trials::Trials;
use super::version::Version;
use crate::clock::budget;
use crate::evidence::{EvidenceLevel, Trust};
use crate::search_task::program::only_output;
use crate::sketch::{Options, fill, sequence};

const OWN_GAP: &str = "fill a gap";

/// The longest parts get a sketch each, as each must be compiled.
const MAX_GAPS: usize = 8;
/// A shorter expression has little to lose, and a longer one has no equal that a search would reach.
const EXPRESSION_BYTES: std::ops::RangeInclusive<usize> = 5..=40;
/// A search has this fraction of the time that is left, and no more than this for each byte.
const TIME_SHARE: f64 = 0.5;
const TIME_PER_BYTE: Duration = Duration::from_millis(80);
/// Compiling the sketches takes about this long.
const LEAST_TIME: Duration = Duration::from_secs(2);

/// None, unless the cases are all the inputs. `draft` has the text of `leader`, and `shortest` is the length to beat.
pub(super) fn edits(
    trials: &Trials,
    leader: &Version,
    draft: &Draft,
    shortest: usize,
) -> Result<Vec<Edit>> {
    let judge = trials.judge;
    let time =
        (trials.clock.time_left().mul_f64(TIME_SHARE)).min(TIME_PER_BYTE * leader.bytes() as u32);
    if EvidenceLevel::from(trials.evidence) != EvidenceLevel::AllInputs || time < LEAST_TIME {
        return Ok(Vec::new());
    }
    let mut sketches = own_gaps(leader, draft);
    if trials.evidence == Evidence::NoInput && sequence::takes(judge)? {
        // The output gives the others their tables, so they have been searched already.
        let output = only_output(judge)?.unwrap_or_default();
        sketches.extend(
            sequence::skeletons(&output)
                .into_iter()
                .filter(|(_, sketch)| sketch.text().contains("mut b") && sketch.bytes() < shortest),
        );
    }
    if sketches.is_empty() {
        return Ok(Vec::new());
    }
    let options = Options {
        budget: budget(time),
        charset: trials.charset,
        trust: Trust::Cases,
        shorter_than: Some(leader.bytes()),
    };
    let fillings = match fill(judge, &sketches, options, &|_| {}) {
        // No sketch of this program can be run.
        Err(Error::Request(_) | Error::File { .. }) => None,
        other => other?,
    };
    let edits = fillings
        .into_iter()
        .flat_map(|fillings| fillings.results)
        .map(|filled| match &*filled.family {
            OWN_GAP => draft.change_to(Rule::step(OWN_GAP), &filled.text),
            _ => draft.replace(Rule::step("a recurrence"), 0..leader.bytes(), filled.text),
        });
    Ok(edits.collect())
}

/// The program with a gap over one part, for each part that is worth it.
fn own_gaps(leader: &Version, draft: &Draft) -> Vec<(&'static str, Source)> {
    let is_worth_it = |expr: &&Expr| {
        let text = draft.text_of(expr);
        matches!(
            expr,
            Expr::Binary(_) | Expr::Cast(_) | Expr::MethodCall(_) | Expr::Index(_)
        ) && Precedence::of(expr) > Precedence::Range
            && EXPRESSION_BYTES.contains(&text.len())
            && !text.contains('"')
            && draft.types.may_be_a_number(text)
    };
    let mut gaps = Vec::from_iter(draft.outline().exprs.iter().filter(is_worth_it).map(range));
    // A gap inside another comes after those that are in none.
    let all = gaps.clone();
    gaps.sort_by_key(|gap| {
        (
            all.iter().filter(|outer| encloses(outer, gap)).count(),
            Reverse(gap.len()),
        )
    });
    let sketch = |bytes: std::ops::Range<usize>| {
        let (before, after) = (&draft.text[..bytes.start], &draft.text[bytes.end..]);
        // The filling gets a space of its own, if it needs one.
        let (before, after) = (before.trim_end_matches(' '), after.trim_start_matches(' '));
        (
            OWN_GAP,
            leader
                .source()
                .with_text(&format!("{before}?({}){after}", &draft.text[bytes])),
        )
    };
    gaps.into_iter().take(MAX_GAPS).map(sketch).collect()
}
