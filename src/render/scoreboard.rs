//! The scoreboard as a table.

use std::io::Write;

use tabwriter::TabWriter;

use super::{BOLD, DIM, outcome, paint, verdict};
use crate::Scoreboard;
use crate::collection::manifest::Record;
use crate::scoreboard::{Entry, Standings};
use crate::source::escape::visible;

const BAR_CELLS: usize = 8;
/// A full bar is at most this many times the shortest score, so that a readable
/// reference does not flatten the contest.
const BAR_RANGE: usize = 3;

/// Every challenge's table, then the report of each failure.
pub(crate) fn text(scoreboard: &Scoreboard) -> String {
    let tables = scoreboard.standings.iter().map(table);
    let entries = scoreboard.standings.iter().flat_map(|s| &s.entries);
    let failures = entries
        .filter(|e| !e.outcome.passed())
        .map(|e| outcome::report(&e.outcome));
    tables.chain(failures).collect::<Vec<_>>().join("\n")
}

fn table(standings: &Standings) -> String {
    let Standings { challenge, entries } = standings;
    let mut records: Vec<_> = challenge.manifest.records.iter().collect();
    records.sort_by_key(|record| record.bytes);

    let ranked = entries.iter().filter(|entry| entry.rank.is_some());
    let ranked: Vec<_> = ranked.filter_map(|entry| entry.bytes).collect();
    let longest = ranked.iter().chain(records.iter().map(|r| &r.bytes)).max();
    let longest = longest.copied().unwrap_or(0);
    let full = ranked
        .first()
        .map_or(longest, |best| longest.min(best * BAR_RANGE));

    let headings = [
        "#",
        "solution",
        "technique",
        "bytes",
        "",
        "verdict",
        "evidence",
    ];
    let mut rows = vec![dimmed(headings)];
    rows.extend(entries.iter().map(|entry| entry_row(entry, full)));
    rows.extend(records.iter().map(|record| record_row(record, full)));
    let name = paint(BOLD, visible(challenge.name()));
    let signature = visible(&challenge.manifest.signature.to_string());
    format!("{name}  {}\n{}", paint(DIM, signature), aligned(&rows))
}

fn aligned(rows: &[String]) -> String {
    let mut out = Vec::new();
    let mut columns = TabWriter::new(&mut out).ansi(true);
    let written = columns.write_all(rows.concat().as_bytes());
    written
        .and_then(|()| columns.flush())
        .expect("a Vec takes any bytes");
    String::from_utf8_lossy(&out).into_owned()
}

fn row([rank, name, technique, bytes, bar, verdict, evidence]: [&str; 7]) -> String {
    format!("{rank:>3}\t{name}\t{technique}\t{bytes:>5}\t{bar}\t{verdict}\t{evidence}")
}

fn dimmed(cells: [&str; 7]) -> String {
    paint(DIM, row(cells.map(visible).each_ref().map(String::as_str))) + "\n"
}

fn entry_row(entry: &Entry, full: usize) -> String {
    let number = |n: Option<usize>| n.map_or("-".into(), |n| n.to_string());
    let evidence = match entry.outcome.passed() {
        true => entry.outcome.evidence().to_string(),
        false => "see below".into(),
    };
    row([
        &number(entry.rank),
        &visible(&entry.name),
        &visible(entry.technique.as_deref().unwrap_or("-")),
        &number(entry.bytes),
        &entry
            .rank
            .and(entry.bytes)
            .map_or(String::new(), |bytes| bar(bytes, full)),
        &verdict(entry.outcome.verdict()),
        &evidence,
    ]) + "\n"
}

fn record_row(record: &Record, full: usize) -> String {
    dimmed([
        "",
        &format!("in {}", record.language),
        record.technique.as_deref().unwrap_or("-"),
        &record.bytes.to_string(),
        &bar(record.bytes, full),
        "published",
        record.correctness.as_deref().unwrap_or("not checked"),
    ])
}

/// A score beyond `full` ends in an arrowhead.
fn bar(bytes: usize, full: usize) -> String {
    if bytes > full {
        return "█".repeat(BAR_CELLS - 1) + "▶";
    }
    let eighths = (bytes as f64 / full.max(1) as f64 * (BAR_CELLS * 8) as f64).ceil() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
