//! `golf run`

use std::io::{self, IsTerminal};
use std::path::Path;

use super::{Status, collection, output, read_source};
use crate::collection::manifest::Kind;
use crate::render;
use crate::source::{escape::visible, text};
use crate::{Challenge, Error, Judge, Result, Source, Value};

/// Run a solution on one input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golf run white-pixels/bit-packed wPc2
  golf run descriptive-notation/straightforward \"e4 e5\"
  golf run checkers-move/bit-packed 7,14 17 17 3
  golf run --for checkers-move mine.rs '' 5 5 1

Text needs no quotes of its own, and a list no brackets. Anything else is a Rust
literal, such as '[(1,\"a\")]' or 'Some(3)'. A program gets the arguments as they
are, and whatever is piped to golf as its stdin.")]
pub(super) struct Run {
    #[command(flatten)]
    target: Target,
    /// One value for each parameter
    #[arg(value_name = "ARG", allow_hyphen_values = true)]
    arguments: Vec<String>,
}

/// A solution from the collection, or any file and the challenge it is for.
#[derive(clap::Args)]
pub(super) struct Target {
    /// A solution in the collection or, with --for, a file
    #[arg(value_name = "CHALLENGE/NAME")]
    solution: String,
    /// The challenge that the file is for
    #[arg(long = "for", value_name = "CHALLENGE")]
    challenge: Option<String>,
}

impl Target {
    pub(super) fn load(&self) -> Result<(Challenge, Source)> {
        let (collection, wanted) = (collection()?, &self.solution);
        if let Some(name) = &self.challenge {
            return Ok((collection.challenge(name)?, read_source(Path::new(wanted))?));
        }
        let Some((challenge, name)) = wanted.split_once('/') else {
            return Err(Error::Request(format!(
                "`{wanted}` is not of the form CHALLENGE/NAME; for a file, add --for CHALLENGE"
            )));
        };
        let challenge = collection.challenge(challenge)?;
        let source = challenge.solution(name)?.source()?;
        Ok((challenge, source))
    }
}

impl Run {
    pub(super) fn run(self) -> Result<Status> {
        let (challenge, source) = self.target.load()?;
        let inputs = [self.input(&challenge)?];
        let judge = Judge::new(challenge)?;
        if let Some(why) = judge.validate(&inputs)?.pop().flatten() {
            let name = judge.challenge().name();
            return Err(Error::Request(format!(
                "that is not a valid input for {name}: {why}"
            )));
        }
        let answers = judge.answers(&source, &inputs)?;
        let Some(result) = answers.results.first() else {
            output::print(&render::outcome::report(&answers.outcome))?;
            return Ok(Status::Failure);
        };
        output::remark(&render::outcome::details(&answers.outcome));
        output::print(&match result.as_text() {
            Some(text) => {
                let lines = text.strip_suffix('\n').unwrap_or(text).split('\n');
                lines
                    .map(|line| Vec::from_iter(line.split('\t').map(visible)).join("\t") + "\n")
                    .collect()
            }
            None => format!("{result}\n"),
        })?;
        Ok(Status::Success)
    }

    fn input(&self, challenge: &Challenge) -> Result<Vec<Value>> {
        let mut input = challenge.parse_input(&self.arguments)?;
        if challenge.manifest.kind == Kind::Program && !io::stdin().is_terminal() {
            input[1] = Value::Text(text::read_from(io::stdin(), Path::new("stdin"))?);
        }
        Ok(input)
    }
}
