//! How often, and how soon, the search finds an expression that a table was made from.
//! Run with `cargo bench --bench planted`, and add `-- SEED` for other fresh tables.
//! `docs/search-figures.md` has the method and the figures.

mod common;
#[path = "common/planting.rs"]
mod planting;

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::{env, fs};

use common::{race, search};
use fastrand::Rng;
use planting::{Expr, RIVAL, geometric_mean, seconds_of_rival, seed};

const RACED_TABLES: usize = 16;
/// The lengths to plant, and how many tables of each.
const PLANTINGS: [(RangeInclusive<usize>, usize); 2] = [(11..=15, 16), (16..=19, 4)];
/// What a search that finds nothing has taken.
const DEFAULT_SECONDS: f64 = 10.0;
const ROWS: usize = 16;

fn main() {
    let seed = seed();
    let (mut rng, file) = (
        Rng::with_seed(seed),
        tempfile::NamedTempFile::new().unwrap(),
    );
    let path = file.path().to_str().unwrap();
    if let Some(rival) = env::var_os(RIVAL) {
        return race_against(&rival, &mut rng, path);
    }
    for (lengths, tables) in PLANTINGS {
        for bytes in lengths {
            let times = times_to_find(&mut rng, bytes, tables, path);
            print!(
                "seed {seed}, {bytes} bytes: {} of {tables} found",
                times.len()
            );
            if !times.is_empty() {
                print!(", in a geometric mean of {:.3} s", geometric_mean(&times));
            }
            println!();
        }
    }
}

/// Plants tables of one length, and returns the seconds for each that golf finds.
fn times_to_find(rng: &mut Rng, bytes: usize, tables: usize, path: &str) -> Vec<f64> {
    let mut times = Vec::new();
    let (mut tried, stop_at) = (0, bytes.to_string());
    while tried < tables {
        let planted = plant(rng, bytes, &["x", "y"][..1 + tried % 2], path);
        let (found, seconds) = search(&[path, "--stop-at", &stop_at, "--no-verify"]);
        match bytes.checked_sub(found.len()) {
            // It has turned out to hide a much shorter answer.
            Some(3..) => continue,
            Some(_) => times.push(seconds),
            None => println!("  not found: {planted}"),
        }
        tried += 1;
    }
    times
}

/// Times golf and the rival in turn, on fresh tables of 11 to 13 bytes. The rival gets a table's path and a length.
fn race_against(rival: &OsStr, rng: &mut Rng, path: &str) {
    let mut ratios = Vec::new();
    for number in 0..RACED_TABLES {
        let bytes = 11 + number % 3;
        let planted = plant(rng, bytes, &["x", "y"][..1 + number % 2], path);
        let ours = race(&[path], bytes, 3).unwrap_or(DEFAULT_SECONDS);
        let theirs = seconds_of_rival(rival, &[path, &bytes.to_string()]);
        println!(
            "{planted:14} golf {ours:6.3} s, the rival {theirs:5.2} s, {:.0} x sooner",
            theirs / ours
        );
        ratios.push(theirs / ours);
    }
    println!("geometric mean: {:.0} x sooner", geometric_mean(&ratios));
}

/// Writes the table of a random expression of this length to `path`, and returns the expression.
fn plant(rng: &mut Rng, bytes: usize, variables: &[&'static str], path: &str) -> String {
    loop {
        let leaves = rng.usize(4..=8);
        let expr = Expr::random(rng, leaves, variables);
        let text = expr.text();
        if text.len() != bytes || !variables.iter().all(|name| text.contains(name)) {
            continue;
        }
        let Some(table) = table_of(&expr, rng, variables) else {
            continue;
        };
        fs::write(path, table).unwrap();
        // Many random expressions hide a much shorter one, and would make the search look good.
        let easy = (bytes - 3).min(9).to_string();
        let (shortest, _) = search(&[path, "--time", "0.1", "--stop-at", &easy, "--no-verify"]);
        if shortest.len() > (bytes - 3).min(9) {
            return text;
        }
    }
}

/// `None` if the expression fails on a row, or its outputs are too alike or too large to be a golfer's table.
fn table_of(expr: &Expr, rng: &mut Rng, variables: &[&str]) -> Option<String> {
    let mut xs = BTreeSet::new();
    while xs.len() < ROWS {
        xs.insert(rng.i32(1..=120));
    }
    let (mut table, mut outputs) = (format!("{},out\n", variables.join(",")), HashSet::new());
    for x in xs {
        let row = [x, rng.i32(1..=120)];
        let output = expr.value(&row).filter(|n| n.unsigned_abs() <= 1000)?;
        outputs.insert(output);
        let inputs = row[..variables.len()].iter().map(|n| format!("{n},"));
        table += &format!("{}{output}\n", String::from_iter(inputs));
    }
    (outputs.len() >= ROWS / 2).then_some(table)
}
