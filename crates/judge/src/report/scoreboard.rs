//! The scoreboard as a table.

use std::fmt::{self, Display};

use anstream::adapter::strip_str;
use golf_source::Source;
use golf_source::escape::visible;
use unicode_width::UnicodeWidthStr;

use crate::Scoreboard;
use crate::collection::manifest::Record;
use crate::report::outcome;
use crate::report::style::{BOLD, DIM, paint, paint_verdict};
use crate::report::text::{aligned, count};
use crate::scoreboard::{Entry, Standings};

const BAR_CELLS: usize = 8;
const MAX_UNSOLVED_NAMES: usize = 4;
/// A full bar is at most this many times the shortest score, so that a readable
/// reference does not flatten the contest.
pub const MAX_BAR_RATIO: usize = 3;

/// A line of a table. In a narrow terminal, the evidence moves under the other cells.
struct Row {
    cells: String,
    evidence: String,
}

impl Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = match f.alternate() {
            true => tables(self, None, "see above").join("\n"),
            false => text(self, None),
        };
        anstream::adapter::strip_str(&text).fmt(f)
    }
}

/// Every challenge's table, then the report of each failure.
pub fn text(scoreboard: &Scoreboard, columns: Option<usize>) -> String {
    let mut parts = tables(scoreboard, columns, "see below");
    let entries = scoreboard.standings.iter().flat_map(|s| &s.entries);
    let failures = entries.filter(|e| !e.outcome.passed());
    parts.extend(failures.map(|e| outcome::report(&e.outcome)));
    parts.join("\n")
}

/// The challenges with no solutions share one summary, after the others' tables.
fn tables(scoreboard: &Scoreboard, columns: Option<usize>, see_report: &str) -> Vec<String> {
    let (mut tables, mut unsolved) = (Vec::new(), Vec::new());
    for standings in &scoreboard.standings {
        match standings.challenge.is_unsolved() {
            true => unsolved.push(visible(standings.challenge.name())),
            false => tables.push(table(standings, columns, see_report)),
        }
    }
    tables.extend(unsolved_summary(&unsolved));
    tables
}

fn unsolved_summary(names: &[String]) -> Option<String> {
    let (summary, challenge) = match names {
        [] => return None,
        [name] => (
            format!("{} has no solutions yet.", paint(BOLD, name)),
            name.as_str(),
        ),
        _ => {
            let (shown, others) = names.split_at(names.len().min(MAX_UNSOLVED_NAMES));
            let mut list = shown.join(", ");
            if !others.is_empty() {
                list += &format!(" and {} more", others.len());
            }
            let challenges = paint(BOLD, count(names.len(), "challenge"));
            (
                format!("{challenges} have no solutions yet:\n  {list}"),
                "CHALLENGE",
            )
        }
    };
    Some(format!(
        "{summary}\nStart one with `golf new {challenge}/NAME`.\n"
    ))
}

/// `see_report` stands in place of a failure's evidence, and says where its report is.
fn table(standings: &Standings, columns: Option<usize>, see_report: &str) -> String {
    let Standings { challenge, entries } = standings;
    let mut records: Vec<_> = challenge.manifest.records.iter().collect();
    records.sort_by_key(|record| record.bytes);
    let solutions = challenge.solutions().len();
    let mut subset_note = String::new();
    if entries.len() < solutions {
        records.clear();
        subset_note = format!("  ({} of {})", entries.len(), count(solutions, "solution"));
    }

    let ranked = entries.iter().filter(|entry| entry.rank.is_some());
    let ranked: Vec<_> = ranked.filter_map(|entry| entry.bytes()).collect();
    let longest = ranked.iter().chain(records.iter().map(|r| &r.bytes)).max();
    let longest = longest.copied().unwrap_or(0);
    let full_bar = ranked
        .first()
        .map_or(longest, |best| longest.min(best * MAX_BAR_RATIO));

    let headings = [
        "#",
        "solution",
        "technique",
        "bytes",
        "",
        "data + logic",
        "verdict",
        "evidence",
    ];
    let mut rows = vec![dimmed(headings)];
    rows.extend(
        entries
            .iter()
            .map(|entry| entry_row(entry, full_bar, see_report)),
    );
    rows.extend(records.iter().map(|record| record_row(record, full_bar)));
    let name = paint(BOLD, visible(challenge.name()));
    let signature = visible(&challenge.manifest.signature.to_string());
    let wide = aligned(
        rows.iter()
            .map(|row| format!("{}\t{}\n", row.cells, row.evidence)),
    );
    let fits = |columns| {
        wide.lines()
            .all(|line| strip_str(line).to_string().width() <= columns)
    };
    let body = if columns.is_none_or(fits) {
        wide
    } else {
        narrow(&rows, entries.len())
    };
    format!("{name}  {}\n{body}", paint(DIM, signature + &subset_note))
}

/// Evidence goes under its row: once for the solutions that share it, and once for each record.
fn narrow(rows: &[Row], solutions: usize) -> String {
    let mut out = String::new();
    let table = aligned(rows.iter().map(|row| format!("{}\n", row.cells)));
    for (index, (line, row)) in table.lines().zip(rows).enumerate() {
        out += &format!("{line}\n");
        let shared = index < solutions && rows[index + 1].evidence == row.evidence;
        if index > 0 && !shared {
            out += &format!("       {}\n", row.evidence);
        }
    }
    out
}

fn row([rank, name, technique, bytes, bar, split, verdict, evidence]: [&str; 8]) -> Row {
    Row {
        cells: format!("{rank:>3}\t{name}\t{technique}\t{bytes:>5}\t{bar}\t{split}\t{verdict}"),
        evidence: evidence.to_owned(),
    }
}

fn dimmed(cells: [&str; 8]) -> Row {
    let Row { cells, evidence } = row(cells.map(visible).each_ref().map(String::as_str));
    Row {
        cells: paint(DIM, cells),
        evidence: paint(DIM, evidence),
    }
}

fn entry_row(entry: &Entry, full_bar: usize, see_report: &str) -> Row {
    let number = |n: Option<usize>| n.map_or("-".into(), |n| n.to_string());
    let evidence = match entry.outcome.passed() {
        true => entry.outcome.evidence().to_string(),
        false => see_report.into(),
    };
    let evidence = match entry.signature() {
        Some(signature) => format!("{evidence}; as {}", visible(signature)),
        None => evidence,
    };
    let split = entry.source.as_ref().map(Source::split);
    row([
        &number(entry.rank),
        &visible(&entry.name),
        &visible(entry.technique().unwrap_or("-")),
        &number(entry.bytes()),
        &entry
            .rank
            .and(entry.bytes())
            .map_or(String::new(), |bytes| bar(bytes, full_bar)),
        &split.map_or(String::new(), |split| {
            format!("{:>4} + {}", split.data, split.logic)
        }),
        &paint_verdict(entry.outcome.verdict()),
        &evidence,
    ])
}

fn record_row(record: &Record, full_bar: usize) -> Row {
    dimmed([
        "",
        &format!("in {}", record.language),
        record.technique.as_deref().unwrap_or("-"),
        &record.bytes.to_string(),
        &bar(record.bytes, full_bar),
        "",
        "published",
        record.correctness.as_deref().unwrap_or("not checked"),
    ])
}

/// A score beyond `full_bar` ends in an arrowhead.
fn bar(bytes: usize, full_bar: usize) -> String {
    if bytes > full_bar {
        return "█".repeat(BAR_CELLS - 1) + "▶";
    }
    let eighths = (bytes as f64 / full_bar.max(1) as f64 * (BAR_CELLS * 8) as f64).ceil() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
