//! How often, and how soon, the search finds an expression that a table was made from.
//! Run with `cargo bench --bench planted`, and add `-- SEED` for other fresh tables.
//! `docs/search-figures.md` has the method and the figures.

mod common;

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::process::Command;
use std::{env, fs};

use common::{race, search};
use fastrand::Rng;

/// Names a command to race against. It gets a table's path and a length, and prints the seconds that
/// it took to find an expression that short.
const RIVAL: &str = "GOLF_BENCH_RIVAL";
const RACED_TABLES: usize = 16;
/// The lengths to plant, and how many tables of each.
const PLANTINGS: [(RangeInclusive<usize>, usize); 2] = [(11..=15, 16), (16..=19, 4)];
/// What a search that finds nothing has taken.
const DEFAULT_SECONDS: f64 = 10.0;
const ROWS: usize = 16;

fn main() {
    let seed = env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(1);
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
    for number in 0..tables {
        let planted = plant(rng, bytes, &["x", "y"][..1 + number % 2], path);
        match race(&[path], bytes, 1) {
            Some(time) => times.push(time),
            None => println!("  not found: {planted}"),
        }
    }
    times
}

/// Times golf and the rival in turn, on fresh tables of 11 to 13 bytes.
fn race_against(rival: &OsStr, rng: &mut Rng, path: &str) {
    let mut ratios = Vec::new();
    for number in 0..RACED_TABLES {
        let bytes = 11 + number % 3;
        let planted = plant(rng, bytes, &["x", "y"][..1 + number % 2], path);
        let ours = race(&[path], bytes, 3).unwrap_or(DEFAULT_SECONDS);
        let printed = Command::new(rival)
            .args([path, &bytes.to_string()])
            .output()
            .unwrap()
            .stdout;
        let theirs: f64 = String::from_utf8(printed).unwrap().trim().parse().unwrap();
        println!(
            "{planted:14} golf {ours:6.3} s, the rival {theirs:5.2} s, {:.0} x sooner",
            theirs / ours
        );
        ratios.push(theirs / ours);
    }
    println!("geometric mean: {:.0} x sooner", geometric_mean(&ratios));
}

fn geometric_mean(numbers: &[f64]) -> f64 {
    (numbers.iter().map(|n| n.ln()).sum::<f64>() / numbers.len() as f64).exp()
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
        let output = expr.value(row).filter(|n| n.unsigned_abs() <= 1000)?;
        outputs.insert(output);
        let inputs = row[..variables.len()].iter().map(|n| format!("{n},"));
        table += &format!("{}{output}\n", String::from_iter(inputs));
    }
    (outputs.len() >= ROWS / 2).then_some(table)
}

/// An operator's symbol, its precedence and its checked arithmetic.
type Operator = (&'static str, u8, fn(i32, i32) -> Option<i32>);

const OPERATORS: [Operator; 10] = [
    ("*", 5, i32::checked_mul),
    ("/", 5, i32::checked_div),
    ("%", 5, i32::checked_rem),
    ("+", 4, i32::checked_add),
    ("-", 4, i32::checked_sub),
    ("<<", 3, |a, b| a.checked_shl(b.try_into().ok()?)),
    (">>", 3, |a, b| a.checked_shr(b.try_into().ok()?)),
    ("&", 2, |a, b| Some(a & b)),
    ("^", 1, |a, b| Some(a ^ b)),
    ("|", 0, |a, b| Some(a | b)),
];

/// Written apart from the search's own, so that it shares none of that one's blind spots.
enum Expr {
    Variable(usize, &'static str),
    Literal(i32),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

impl Expr {
    fn random(rng: &mut Rng, leaves: usize, variables: &[&'static str]) -> Self {
        if leaves > 1 {
            let left = rng.usize(1..leaves);
            let [a, b] = [left, leaves - left].map(|n| Self::random(rng, n, variables).into());
            return Self::Binary(rng.choice(OPERATORS).unwrap(), a, b);
        }
        let index = rng.usize(..variables.len());
        match rng.u8(..4) {
            0 => Self::Literal(rng.i32(1..=9)),
            1 => Self::Literal(rng.i32(10..=99)),
            _ => Self::Variable(index, variables[index]),
        }
    }

    fn value(&self, row: [i32; 2]) -> Option<i32> {
        match self {
            Self::Variable(index, _) => Some(row[*index]),
            Self::Literal(n) => Some(*n),
            Self::Binary((_, _, apply), a, b) => apply(a.value(row)?, b.value(row)?),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Variable(_, name) => (*name).into(),
            Self::Literal(n) => n.to_string(),
            Self::Binary((symbol, precedence, _), a, b) => {
                a.as_operand(*precedence) + symbol + &b.as_operand(precedence + 1)
            }
        }
    }

    /// In parentheses, if it binds more loosely than `least`.
    fn as_operand(&self, least: u8) -> String {
        match self {
            Self::Binary((_, precedence, _), ..) if *precedence < least => {
                format!("({})", self.text())
            }
            _ => self.text(),
        }
    }
}
