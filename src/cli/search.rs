//! `golf search`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use clap::builder::PossibleValuesParser;
use golf_golfer::shorten::Trust;
use golf_golfer::sketch::Options;
use golf_import::table::Goal;
use golf_judge::Judge;
use golf_judge::destination::Destination;
use golf_judge::run::{Interrupt, require_rustc};
use golf_search::{Budget, MAX_ROWS, family_ids};
use golf_source::{Error, Result};

use super::output;
use super::sketch::SketchArgs;
use super::status::Status;
use super::table::{TableArgs, cores, save_best};
use crate::render;

/// Find the shortest expression for a table or a gap, or solution to a small challenge
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golf search K=13 Q=17 B=13 N=16 R=23 P=11
  golf search days.csv --type u8 --time 60
  golf search --type '&str' red=1 green=2 blue=4
  golf search 1=one 2=two 3=three
  golf search --distinct 8 K Q B N R P
  golf search --shape 'x*#%#%#' K=13 Q=17 B=13 N=16
  golf search --challenge white-pixels --time 300 -o mine.rs
  golf search --challenge example --sketch sketch.txt
  golf search --sequence 1,1,2,3,5,8,13

A table is CSV or TSV: one to four variables, then the output. A header names the
variables. A cell is an integer or a character; quote a digit meant as one: '0'.
An output may also be true or false, a word, or a set: 1|5|9, 3..7, 3..=7, ..")]
pub(super) struct Search {
    #[command(flatten)]
    source: TableArgs,
    #[command(flatten)]
    sketch: SketchArgs,
    /// Ask only for a different value on each row, from 0 to below N
    #[arg(long, value_name = "N", conflicts_with_all = ["challenge", "nonzero"])]
    distinct: Option<u32>,
    /// Take the outputs as labels: different labels must get different values, from 0 to below N
    #[arg(long, value_name = "N", conflicts_with_all = ["distinct", "nonzero"])]
    classes: Option<u32>,
    /// Ask only for zero where the output is zero, and nowhere else
    #[arg(long, conflicts_with = "challenge")]
    nonzero: bool,
    /// Spend the time on these families alone
    #[arg(long = "family", value_name = "NAME", value_delimiter = ',', value_parser = family_names())]
    families: Vec<String>,
    /// Only this shape, such as '(x*#+#)%#': each # is a constant to find, each ? an expression
    #[arg(long, allow_hyphen_values = true, conflicts_with = "families")]
    shape: Option<String>,
    /// How long to search
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = super::input::seconds)]
    time: Duration,
    /// How much memory to use, such as 500M or 8G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = memory_size)]
    memory: usize,
    /// How many threads to use [default: one per core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// End at the first result of this many bytes or fewer
    #[arg(long, value_name = "BYTES")]
    stop_at: Option<usize>,
    /// Do not have rustc confirm the results
    #[arg(long)]
    no_verify: bool,
    /// Save the shortest result's exact bytes
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

const MAX_THREADS: usize = 1024;
const MIN_MEMORY: ByteSize = ByteSize::mb(32);

impl Search {
    pub(super) fn run(self) -> Result<Status> {
        let destination = self
            .source
            .claim(self.output.as_deref(), self.sketch.input())?;
        let (judge, goal) = (self.sketch.judge()?.or(self.source.judge()?), self.goal());
        if let Some(judge) = &judge
            && self.sketch.applies_to(judge)?
        {
            return self.fill(judge, destination);
        }
        let task = match &judge {
            Some(judge) => self.source.challenge_task(judge, self.classes)?,
            None => self.source.task(&self.source.read(goal, MAX_ROWS)?, goal)?,
        }
        .with_shape(self.shape.as_deref());

        if !self.no_verify {
            require_rustc()?;
        }

        let mut findings =
            self.search(|budget, report| task.run(budget, |found| report(&found.text)))?;
        if !self.no_verify {
            for rejected in task.verify(&mut findings)? {
                let text = rejected.text;
                output::warn(&format!(
                    "rustc does not confirm `{text}`, which is a bug in golf"
                ));
            }
        }
        output::print(&match self.json {
            true => render::json::findings(&findings),
            false => render::search::text(&findings, task.request()),
        })?;
        if let Some((destination, best)) = destination.zip(findings.results.first()) {
            save_best(destination, &best.text)?;
        }
        Ok(Status::of(!findings.results.is_empty()))
    }

    fn fill(&self, judge: &Judge, destination: Option<Destination>) -> Result<Status> {
        if self.shape.is_some() || self.classes.is_some() || !self.families.is_empty() {
            let problem = "--shape, --classes and --family are for a table; in a program, search with --sketch";
            return Err(Error::Request(problem.into()));
        }
        let trust = if self.source.trusts_cases() {
            Trust::Cases
        } else {
            Trust::Draft
        };
        let charset = judge
            .challenge()
            .manifest
            .rules
            .charset(self.source.charset());
        let fillings = self.search(|budget, report| {
            let options = Options {
                budget,
                charset,
                trust,
                shorter_than: None,
            };
            self.sketch.search(judge, options, report)
        })?;
        output::print(&match self.json {
            true => render::json::fillings(&fillings),
            false => render::sketch::text(&fillings),
        })?;
        if let Some((destination, best)) = destination.zip(fillings.results.first()) {
            save_best(destination, &best.text)?;
        }
        Ok(Status::of(!fillings.results.is_empty()))
    }

    fn goal(&self) -> Goal {
        match (self.distinct, self.classes) {
            (Some(below), _) => Goal::Distinct(below),
            (_, Some(below)) => Goal::Classes(below),
            _ if self.nonzero => Goal::Nonzero,
            _ => Goal::Outputs,
        }
    }

    /// Runs the search under a progress bar, until it ends or the user presses Ctrl-C.
    fn search<T>(
        &self,
        run: impl FnOnce(Budget, &(dyn Fn(&str) + Sync)) -> Result<T>,
    ) -> Result<T> {
        let (start, interrupt) = (Instant::now(), Interrupt::catch());
        let template = format!(
            "searching, {{elapsed}} of {}s{{msg}}",
            self.time.as_secs_f64()
        );
        let bar = output::progress(&template, 0);
        let budget = Budget {
            time: self.time,
            memory: self.memory,
            threads: self.threads.unwrap_or_else(cores).get().min(MAX_THREADS),
            stop_at: self.stop_at,
            families: &self.families,
            interrupted: interrupt.flag(),
        };
        run(budget, &|code| {
            bar.suspend(|| output::remark(&render::search::improvement(code, start.elapsed())));
            let bytes = code.len();
            bar.set_message(format!("; {bytes} bytes so far; Ctrl-C takes that"));
        })
    }
}

fn family_names() -> PossibleValuesParser {
    let names = family_ids().map(|family| family.name);
    // That family has an option of its own.
    PossibleValuesParser::new(names.filter(|&name| name != "shape"))
}

/// A number of bytes, such as `500M`, `2GB` or `1.5 GiB`.
fn memory_size(text: &str) -> Result<usize, &'static str> {
    match text.trim().trim_start_matches('+').parse::<ByteSize>() {
        Ok(size) if size >= MIN_MEMORY => Ok(size.as_u64().try_into().unwrap_or(usize::MAX)),
        _ => Err("give a size of at least 32M with its unit, such as 500M or 2G"),
    }
}

#[test]
fn a_memory_size_has_many_spellings() {
    for text in [
        "500M", "500mb", "0.5G", ".5 GB", " +500 M", "500.M", "0.0005T",
    ] {
        assert_eq!(memory_size(text), Ok(500_000_000), "{text}");
    }
    for text in ["1GiB", "1 gi"] {
        assert_eq!(memory_size(text), Ok(1 << 30), "{text}");
    }
    for text in ["500", "31M", "-1G", "G", "2X"] {
        assert!(memory_size(text).is_err(), "{text}");
    }
}
