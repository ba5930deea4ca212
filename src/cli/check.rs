//! `golf check`

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use golf_judge::report::style::{DIM, paint};
use golf_judge::run::compile_ahead;
use golf_judge::{Best, Checked, FreshSeeds, Judge, Profile};
use golf_source::text::is_stdin;
use golf_source::{Error, Result};

use super::input::{load_challenge, read_each};
use super::output::{self, StdoutReader};
use super::signature::SignatureOption;
use super::status::Status;
use super::watch::Watcher;
use crate::render;

/// Judge your own files on a challenge
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golf check white-pixels mine.rs other.rs
  golf check white-pixels mine.rs --watch
  golf check checkers-move mine.rs --deep 60
  golf check white-pixels mine.rs --signature 'fn(&str) -> u32'
  echo '|s|s[0]' | golf check white-pixels -")]
pub(super) struct Args {
    /// The challenge's name
    challenge: String,
    /// The files to judge, or - for stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    signature: SignatureOption,
    /// Build with optimisation, so that overflow wraps
    #[arg(short = 'O', long)]
    optimize: bool,
    /// Judge again on each save, and show the bytes gained or lost
    #[arg(short, long)]
    watch: bool,
    /// After the usual cases, try fresh seeds for this long [default: 10]
    #[arg(long, value_name = "SECONDS", num_args = 0..=1, default_missing_value = "10", value_parser = deep_time)]
    deep: Option<Duration>,
    /// Judge on the cases from this seed, such as one that --deep printed
    #[arg(long, conflicts_with = "deep")]
    seed: Option<u64>,
    /// Print JSON; with --watch, one line for each save
    #[arg(long)]
    json: bool,
}

fn deep_time(text: &str) -> Result<Duration, String> {
    super::input::seconds(text)
        .map_err(|why| format!("{why}, or put a bare --deep after the files"))
}

/// Each file's latest score.
type LatestScores = HashMap<PathBuf, usize>;

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        let stdins = self.files.iter().filter(|path| is_stdin(path)).count();
        if stdins > usize::from(!self.watch) {
            let problem = "stdin can be read only once; save the solution to a file";
            return Err(Error::Request(problem.into()));
        }
        let (mut watcher, mut scores) = (Watcher::new(&self.files), LatestScores::new());
        let (status, mut reader) = self.check_once(&self.files, &mut scores)?;
        if !self.watch || scores.is_empty() {
            return Ok(status);
        }
        output::remark(&paint(DIM, "Watching for saves; Ctrl-C stops.\n"));
        while reader == StdoutReader::Present {
            // A manifest or a file may be broken for a while, in the middle of an edit.
            match self.check_once(&watcher.wait(), &mut scores) {
                Ok((_, now)) => reader = now,
                Err(error) => drop(output::complain(&error)),
            }
        }
        Ok(Status::Success)
    }

    fn check_once(
        &self,
        files: &[PathBuf],
        scores: &mut LatestScores,
    ) -> Result<(Status, StdoutReader)> {
        let challenge = load_challenge(&self.challenge)?;
        if let Some(signature) = self.signature.given() {
            // One complaint will do for all the files.
            challenge.manifest.derive(&signature)?;
        }
        let (sources, status) = read_each(files, |path| self.signature.read_file(path, &challenge));
        if sources.is_empty() {
            return Ok((status, StdoutReader::Present));
        }
        let bar = output::progress("{msg}", 0).with_message("judging");
        let usual = Profile::of(&challenge.manifest);
        let profile = if self.optimize {
            Profile::Optimized
        } else {
            usual
        };
        if let [only] = &sources[..] {
            compile_ahead(&challenge.manifest, only, profile);
        }
        let judge = Judge::new(challenge)?.with_profile(profile);
        if self.seed.is_some() && !judge.has_generator() {
            let problem = format!(
                "{} has no generator, or no reference for its cases; leave out --seed",
                self.challenge
            );
            return Err(Error::Request(problem));
        }
        let mut checked = Checked::all(&judge, sources, self.seed)?;
        if let Some(time) = self.deep.filter(|_| judge.has_generator()) {
            let (start, mut seeds) = (Instant::now(), FreshSeeds::new(&judge)?);
            while Checked::try_fresh_seeds(&mut checked, &mut seeds)? && start.elapsed() < time {
                let left = time.saturating_sub(start.elapsed()).as_secs();
                bar.set_message(format!("trying fresh seeds, {left} s to go"));
            }
        }
        let judge = judge.with_profile(usual);
        let best = Best::find(&judge)?;
        let rivals = checked.iter().map(|file| Best::like(&judge, &file.source));
        let rivals = rivals.collect::<Result<Vec<_>>>()?;
        drop(bar);
        if self.deep.is_some() && !judge.has_generator() {
            output::remark(
                "--deep has nothing more to try: that takes a generator and a reference.\n",
            );
        }

        let record = judge.challenge().rust_record();
        let text = if self.json {
            render::json::checks(&checked, best.as_ref(), record)
        } else {
            let mut text = String::new();
            for (file, rival) in checked.iter().zip(&rivals) {
                let was = scores.get(file.source.path()).copied();
                // A blank line goes between the first reports, and before each report on a save.
                if was.is_some() || scores.is_empty() && !text.is_empty() {
                    text += "\n";
                }
                let context = render::check::CheckContext {
                    challenge: &self.challenge,
                    is_optimized: self.optimize,
                    best: best.as_ref(),
                    rival: rival.as_ref(),
                    record,
                    was,
                };
                text += &render::check::text(file, &context);
            }
            text
        };
        for Checked { source, .. } in &checked {
            scores.insert(source.path().to_owned(), source.bytes());
        }
        let passed = checked.iter().all(|checked| checked.outcome.passed());
        Ok((status.max(Status::of(passed)), output::print(&text)?))
    }
}
