//! Runs a solution on its cases, and gathers for each part of it the table from what that part
//! reads to its value. Only tables that are known to be complete are kept.

mod effects;

mod sites;

use std::collections::BTreeMap;
use std::time::Instant;

use golf_judge::{Batches, Judge, Observed};
use golf_source::syntax::Tree;
use golf_source::{Result, Source};

use sites::Risk;
pub(crate) use sites::{TableSite, Wrapper};

use super::probe::{self, Recording};
pub(crate) use super::value::TracedCell;
use crate::evidence::{EvidenceLevel, evidence_for};

/// Of a larger domain, only a sample is traced. The judge still tries a result on all of it.
const MAX_CASES: usize = 100_000;
/// A generator that makes more than this needs only one fresh seed, and this many of its cases.
const SAMPLE: usize = 20_000;
/// With a generator, the cases of this many fresh seeds join the default ones. They are dealt into
/// batches, and a table counts as complete if every batch gives all of its rows.
const FRESH_SEEDS: usize = 4;
const BATCHES: usize = 8;

pub(crate) struct TracedTable {
    pub(crate) site: TableSite,
    /// Those of the site's keys that the probe can print. They decide its value.
    pub(crate) keys: Vec<KeyColumn>,
    pub(crate) values: Vec<TracedCell>,
}

#[derive(PartialEq)]
pub(crate) struct KeyColumn {
    /// The expression that is read.
    pub(crate) text: String,
    pub(crate) cells: Vec<TracedCell>,
}

/// The complete tables of `source`, or why none were gathered. `is_printable` says of some code whether
/// the probe can print its value, if that is known.
pub(crate) fn tables(
    judge: &Judge,
    source: &Source,
    tree: &Tree,
    is_printable: &dyn Fn(&str) -> Option<bool>,
    deadline: Instant,
) -> Result<Result<Vec<TracedTable>, &'static str>> {
    let evidence = evidence_for(judge, source)?;
    let level = EvidenceLevel::from(evidence);
    if level == EvidenceLevel::Examples {
        return Ok(Err(
            "an expression that fits a list of examples may fail on other inputs; give the challenge a domain or a generator",
        ));
    }
    let mut sites = sites::find(source.text(), tree, is_printable);
    if sites.is_empty() {
        return Ok(Ok(Vec::new()));
    }
    let batches = match level {
        EvidenceLevel::AllInputs if evidence.cases() > MAX_CASES => {
            Batches::new(judge, 0, 1)?.at_most(SAMPLE)
        }
        EvidenceLevel::AllInputs => Batches::new(judge, 0, 1)?,
        _ if evidence.cases() > SAMPLE => Batches::new(judge, 1, BATCHES)?.at_most(SAMPLE),
        _ => Batches::new(judge, FRESH_SEEDS, BATCHES)?,
    };
    let reads_element = |site: &TableSite| site.keys.iter().any(|key| key.contains('['));
    let mut risks = [Risk::High, Risk::Medium, Risk::Low].into_iter().peekable();
    while let Some(&riskiest) = risks.peek() {
        let calls = sites
            .iter()
            .zip(0..)
            .map(|(site, number)| site.call(number));
        let code = probe::instrument(source.text(), calls.collect(), Recording::Rows);
        let traced = source.with_text(&code);
        match batches.observe(judge, &traced, deadline)? {
            Observed::Printed(printed) => return Ok(Ok(collect(sites, &printed, level))),
            // The probe reads a site's keys first, even an element that the code checks for.
            Observed::Unfinished
                if Instant::now() < deadline && sites.iter().any(reads_element) =>
            {
                sites.retain(|site| !reads_element(site))
            }
            Observed::Unfinished => return Ok(Err("tracing the cases took too long")),
            Observed::NotBuilt => {
                sites.retain(|site| site.risk < riskiest);
                risks.next();
            }
        }
    }
    Ok(Err("the code does not compile once it is traced"))
}

fn collect(sites: Vec<TableSite>, batches: &[String], level: EvidenceLevel) -> Vec<TracedTable> {
    // For each site and row: how many batches gave it, and the last that did.
    let mut sightings = vec![BTreeMap::<&str, (usize, Option<usize>)>::new(); sites.len()];
    for (batch, printed) in batches.iter().enumerate() {
        for (site, row) in probe::lines(printed) {
            if let Some(rows) = sightings.get_mut(site) {
                let (count, last) = rows.entry(row).or_default();
                *count += usize::from(last.replace(batch) != Some(batch));
            }
        }
    }
    let mut tables = Vec::new();
    for (site, rows) in sites.into_iter().zip(sightings) {
        if !rows.is_empty() && rows.values().all(|&(count, _)| count == batches.len()) {
            tables.extend(table(site, rows.into_keys(), level));
        }
    }
    tables
}

/// `None` if the probe gave up on the site, or the keys do not decide its value.
fn table<'a>(
    site: TableSite,
    rows: impl Iterator<Item = &'a str>,
    level: EvidenceLevel,
) -> Option<TracedTable> {
    let rows = Vec::from_iter(rows.map(probe::fields));
    if rows
        .iter()
        .any(|row| *row == [probe::MORE] || row.len() != site.keys.len() + 1)
    {
        return None;
    }
    let column = |index: usize| rows.iter().map(move |row| TracedCell::parse(row[index]));
    let values = column(site.keys.len()).collect::<Option<_>>()?;
    let (mut keys, mut printed) = (Vec::new(), Vec::new());
    for (index, text) in site.keys.iter().cloned().enumerate() {
        match column(index).collect() {
            Some(cells) => {
                keys.push(KeyColumn { text, cells });
                printed.push(index);
            }
            // Another value of this key could give another result, with no new row to show it.
            None if level < EvidenceLevel::AllInputs => return None,
            None => {}
        }
    }
    let mut results = BTreeMap::new();
    let is_decided = rows.iter().all(|row| {
        let key = Vec::from_iter(printed.iter().map(|&index| row[index]));
        *results.entry(key).or_insert(row.last()) == row.last()
    });
    is_decided.then_some(TracedTable { site, keys, values })
}
