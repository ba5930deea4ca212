//! `golf pack`

mod entry;
mod save;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use entry::Traced;
use golf_golfer::search_task::program::Printing;
use golf_golfer::search_task::{SearchTask, verify};
use golf_import::table::Goal;
use golf_judge::Judge;
use golf_judge::collection::manifest::Kind;
use golf_judge::run::{Interrupt, require_rustc};
use golf_pack::table::MAX_ROWS;
use golf_pack::text::MAX_TEXT_BYTES;
use golf_pack::{Choice, Encodings, Packing};
use golf_search::Budget;
use golf_source::{Error, Result, text};

use super::input::read_text;
use super::output;
use super::status::Status;
use super::table::{TableArgs, cores, save_best};
use crate::render;
use crate::render::pack::Confirmation;

/// The share of the time that goes to packing. The rest is for rustc to confirm the results.
const PACKING_SHARE: f64 = 0.6;
const SEARCH_MEMORY: usize = 512 << 20;

/// Compare the encodings of a table or a text, each with its decoder
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golf pack table.csv --type usize
  golf pack table.csv --encoding palette --explain 17
  golf pack --text poem.txt -o poem.rs
  golf pack --challenge element-group --encoding bit-packed --save mine

A table is written as for `golf search`.")]
pub(super) struct Args {
    #[command(flatten)]
    source: TableArgs,
    /// Pack this file into a whole program that prints it; - is stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["table", "challenge", "trust_cases", "ty", "returns"])]
    text: Option<PathBuf>,
    /// Only encodings with these stages, such as palette+bit-fields; or table-encoded or bit-packed
    #[arg(long, value_name = "STAGES")]
    encoding: Option<Choice>,
    /// Trace how the shortest result finds the entry for this input; a text takes none
    #[arg(long, value_name = "ARG", num_args = 0.., allow_negative_numbers = true, conflicts_with = "json")]
    explain: Option<Vec<String>>,
    /// Add the shortest result to the challenge, with a note [default: the encoding as given, or packed]
    #[arg(
        long,
        value_name = "NAME",
        requires = "challenge",
        conflicts_with_all = ["no_verify", "table", "text", "ty", "returns", "wrapping", "rules"]
    )]
    save: Option<Option<String>>,
    /// How long it may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = super::input::seconds)]
    time: Duration,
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

enum Packable<'a> {
    Table(Box<SearchTask<'a>>),
    Program(Printing),
}

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        if !self.no_verify || self.explain.is_some() {
            require_rustc()?;
        }
        let destination = self
            .source
            .claim(self.output.as_deref(), self.text.as_deref())?;
        let (judge, choice) = (
            self.source.judge()?,
            self.encoding.clone().unwrap_or_default(),
        );
        let (data, entry) = self.read(judge.as_ref())?;
        let name =
            (self.save.as_ref()).map(|name| name.as_deref().or(choice.name()).unwrap_or("packed"));
        let claim = |(judge, name): (&Judge, _)| save::Place::claim(judge.challenge(), name);
        let place = judge.as_ref().zip(name).map(claim).transpose()?;

        let mut comparison = self.with_progress(|budget, report| match &data {
            Packable::Table(task) => task.pack(&choice, budget, report),
            Packable::Program(printing) => printing.pack(&choice, budget, report),
        });
        let confirmation = match self.no_verify {
            true => None,
            false => Some(confirm(&data, judge.as_ref(), &mut comparison)?),
        };
        let Some(best) = comparison.results.first() else {
            return Err(Error::Request(match data {
                Packable::Program(Printing::Text(..)) => choice.refusal_for_text(),
                _ => choice.refusal_for_table(),
            }));
        };
        let evidence = judge.as_ref().map(Judge::evidence).transpose()?;
        output::print(&match (self.json, entry) {
            (true, _) => render::json::packings(&comparison, confirmation.is_some(), evidence),
            (false, Some(entry)) => render::pack::stages(best) + &entry.trace(best)?,
            (false, None) => render::pack::text(&comparison, confirmation),
        })?;
        if let Some(destination) = destination {
            save_best(destination, &best.text)?;
        }
        place.map(|place| place.save(best)).transpose()?;
        Ok(Status::Success)
    }

    /// What to pack, and the input to trace if one is asked for.
    fn read<'a>(&'a self, judge: Option<&'a Judge>) -> Result<(Packable<'a>, Option<Traced<'a>>)> {
        let (typed, charset) = (self.explain.as_deref(), self.source.charset());
        let (data, entry) = match (judge, &self.text) {
            (Some(judge), _) => (
                match judge.challenge().manifest.kind {
                    Kind::Program => {
                        Packable::Program(Printing::of(judge, charset, self.source.trusts_cases())?)
                    }
                    Kind::Function => {
                        Packable::Table(self.source.challenge_task(judge, None)?.into())
                    }
                },
                typed.map(|typed| Traced::case(judge, typed)),
            ),
            (None, Some(path)) => (
                Packable::Program(Printing::Text(text_to_pack(path)?, charset)),
                typed.map(Traced::text),
            ),
            (None, None) => {
                let table = self.source.read(Goal::Outputs, MAX_ROWS)?;
                let task = self.source.task(&table, Goal::Outputs)?;
                (
                    Packable::Table(task.into()),
                    typed.map(|typed| Traced::row(&table, typed)),
                )
            }
        };
        Ok((data, entry.transpose()?))
    }

    /// Runs `pack` under a progress bar, until it ends or the user presses Ctrl-C.
    fn with_progress(
        &self,
        pack: impl FnOnce(Budget, &dyn Fn(&Packing)) -> Encodings,
    ) -> Encodings {
        let (start, interrupt) = (Instant::now(), Interrupt::catch());
        let bar = output::progress("packing, {elapsed}{msg}", 0);
        let budget = Budget {
            time: self.time.mul_f64(PACKING_SHARE),
            memory: SEARCH_MEMORY,
            threads: cores().get(),
            stop_at: None,
            families: &[],
            interrupted: interrupt.flag(),
        };
        pack(budget, &|packing| {
            bar.suspend(|| {
                output::remark(&render::search::improvement(&packing.text, start.elapsed()))
            });
            bar.set_message(format!(
                "; {} bytes so far; Ctrl-C takes that",
                packing.text.len()
            ));
        })
    }
}

fn text_to_pack(path: &Path) -> Result<String> {
    let content = text::normalize(&read_text(path)?.0);
    if content.len() > MAX_TEXT_BYTES {
        let problem = format!(
            "a text may have at most {} KiB; split it",
            MAX_TEXT_BYTES >> 10
        );
        return Err(Error::file(path, problem));
    }
    Ok(content)
}

/// Removes the results that do not pass.
fn confirm(
    data: &Packable,
    judge: Option<&Judge>,
    comparison: &mut Encodings,
) -> Result<Confirmation> {
    let results = &mut comparison.results;
    let (verdicts, confirmation) = match (judge, data) {
        (Some(judge), _) => (
            verify::packed_solutions(judge, results)?,
            Confirmation::Judge(judge.evidence()?),
        ),
        (None, Packable::Program(Printing::Text(content, _))) => {
            (verify::programs(content, results)?, Confirmation::Text)
        }
        (None, Packable::Table(task) | Packable::Program(Printing::Lines(task))) => (
            task.confirm(results)?,
            Confirmation::Rows(task.request().inputs.len()),
        ),
    };
    let mut verdicts = verdicts.into_iter();
    for rejected in results.extract_if(.., |_| verdicts.next() != Some(true)) {
        output::warn(&format!(
            "{} is left out, as its code did not pass",
            rejected.encoding()
        ));
    }
    Ok(confirmation)
}
