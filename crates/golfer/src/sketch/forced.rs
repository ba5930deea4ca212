//! Where the output forces each value of a gap, hands that table to the searches and the packer.

use golf_search::sketch::{ForcedTable, Referee, forced_table};
use golf_search::{Budget, Request};
use golf_source::Result;
use golf_source::quoted::Charset;

use super::results::SketchResults;
use super::runner::{Cases, SketchRunner};
use crate::clock::Clock;
use crate::evidence::EvidenceLevel;
use crate::search_task::SearchTask;

/// What the output forces, if that can be found in time.
pub(super) fn table(
    sketch: &SketchResults,
    cases: &Cases,
    evidence: EvidenceLevel,
    clock: Clock,
) -> Result<Option<ForcedTable>> {
    let (compiled, rehearsal) = (sketch.compiled, &cases.rehearsal);
    // Unless the cases are all there are, half are held back: a table that lacks rows then fails on them.
    let count = match evidence {
        EvidenceLevel::AllInputs => rehearsal.cases.len(),
        _ => rehearsal.cases.len().div_ceil(2),
    };
    let mut runner = SketchRunner::new(&compiled.program, cases);
    forced_table(&compiled.sketch, &mut runner, count, &|| !clock.has_time())
}

pub(super) fn solve(
    sketch: &SketchResults,
    forced: &ForcedTable,
    charset: Charset,
    budget: Budget,
) -> Result<()> {
    let compiled = sketch.compiled;
    let mut texts = vec![String::new(); compiled.sketch.gaps.len()];
    forced
        .constants
        .iter()
        .for_each(|(gap, text)| texts[*gap].clone_from(text));
    let Some((site, request)) = forced.table.clone() else {
        return sketch.offer(&texts);
    };
    let gaps = compiled.sketch.sites[site].context.gaps();
    let (bytes, lone) = (
        compiled.sites[site].0.clone(),
        gaps.len() == 1 && !compiled.sketch.gaps[gaps[0]].is_constant,
    );
    let shape = (!lone).then(|| &compiled.source.text()[bytes]);
    let in_shape = shape.map_or(0, |shape| shape.len() - gaps.len());
    let outside = sketch.fixed_bytes() - in_shape + texts.iter().map(String::len).sum::<usize>();
    let budget = Budget {
        stop_at: budget.stop_at.map(|bytes| bytes.saturating_sub(outside)),
        ..budget
    };
    // The searches refuse some shapes and tables, which the enumeration takes.
    let Ok(findings) = SearchTask::table(Request { charset, ..request })
        .with_shape(shape)
        .run(budget, |_| {})
    else {
        return Ok(());
    };
    for found in &findings.results {
        texts[gaps[0]].clone_from(&found.text);
        if sketch.offer_with(&texts, shape.map(|_| (site, found.text.as_str())))? {
            break;
        }
    }
    Ok(())
}
