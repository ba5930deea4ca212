//! `golf compare`

use std::path::Path;

use golf_judge::{Challenge, Checked, Judge, Timing};
use golf_source::text::is_stdin;
use golf_source::{Error, Result, Source};

use super::input::load_challenge;
use super::output;
use super::signature::SignatureOption;
use super::status::Status;
use crate::render;
use crate::render::compare::Comparison;

/// Set two solutions side by side: their bytes, data and logic, run times and differing tokens
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golf compare white-pixels/table-encoded white-pixels/bit-packed
  golf compare mine.rs white-pixels/bit-packed
  golf compare old.rs new.rs --for white-pixels

--signature is for the files; a solution of the collection keeps its own.")]
pub(super) struct Args {
    /// A solution in the collection as CHALLENGE/NAME, or a file
    #[arg(value_name = "A")]
    first: String,
    /// Another, for the same challenge
    #[arg(value_name = "B")]
    second: String,
    /// The challenge that the files are for
    #[arg(long = "for", value_name = "CHALLENGE")]
    challenge: Option<String>,
    #[command(flatten)]
    signature: SignatureOption,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// What one of the two arguments names.
enum Named<'a> {
    Solution { challenge: &'a str, name: &'a str },
    File(&'a Path),
}

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        let names = [&*self.first, &*self.second];
        let named = names.map(|name| self.named(name));
        if names.iter().all(|name| is_stdin(Path::new(name))) {
            let problem = "stdin can be read only once; save one solution to a file";
            return Err(Error::Request(problem.into()));
        }
        let has_file = named.iter().any(|named| matches!(named, Named::File(_)));
        if self.signature.given().is_some() && !has_file {
            let problem =
                "--signature is for a file, and these solutions keep their own; leave it out";
            return Err(Error::Request(problem.into()));
        }
        let challenge = load_challenge(self.shared_challenge(&named)?)?;
        let sources = vec![
            self.read(&named[0], &challenge)?,
            self.read(&named[1], &challenge)?,
        ];
        let bar = output::progress("{msg}", 0).with_message("judging and timing");
        let judge = Judge::new(challenge)?;
        let checked = Checked::all(&judge, sources, None)?;
        let checked = [&checked[0], &checked[1]];
        let passed = checked.iter().all(|each| each.outcome.passed());
        let timing = match passed {
            true => Timing::measure(&judge, &checked.map(|each| &each.source))?,
            false => None,
        };
        drop(bar);
        let comparison = Comparison {
            names,
            checked,
            timing,
        };
        output::print(&match self.json {
            true => render::json::comparison(&comparison),
            false => render::compare::text(&comparison),
        })?;
        Ok(Status::of(passed))
    }

    /// A file that exists comes first. Under `--for`, only that challenge has solutions to name.
    fn named<'a>(&self, argument: &'a str) -> Named<'a> {
        let given = self
            .challenge
            .as_deref()
            .map(|name| name.trim_end_matches('/'));
        match argument.split_once('/') {
            Some((challenge, name))
                if !Path::new(argument).exists()
                    && given.is_none_or(|given| given == challenge) =>
            {
                Named::Solution { challenge, name }
            }
            _ => Named::File(Path::new(argument)),
        }
    }

    fn shared_challenge<'a>(&'a self, named: &[Named<'a>; 2]) -> Result<&'a str> {
        let own = named.each_ref().map(|named| match named {
            Named::Solution { challenge, .. } => Some(*challenge),
            Named::File(_) => None,
        });
        if let [Some(a), Some(b)] = own
            && a != b
        {
            return Err(Error::Request(format!(
                "`{a}` and `{b}` are different challenges; name two solutions of one, or a file that exists"
            )));
        }
        self.challenge.as_deref().or(own[0]).or(own[1]).ok_or_else(|| {
            let problem = "neither names its challenge; write CHALLENGE/NAME or, for files, add --for CHALLENGE";
            Error::Request(problem.into())
        })
    }

    fn read(&self, named: &Named, challenge: &Challenge) -> Result<Source> {
        match named {
            Named::Solution { name, .. } => challenge.solution(name)?.source(),
            Named::File(path) => self.signature.read_file(path, challenge),
        }
    }
}
