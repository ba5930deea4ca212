//! `golf minify`

use std::path::PathBuf;
use std::time::Duration;

use golf_golfer::shorten::{Options, Start, Trust, shorten};
use golf_judge::Judge;
use golf_judge::destination::Destination;
use golf_judge::report::text::visible_path;
use golf_source::edition::Edition;
use golf_source::minify::minify;
use golf_source::quoted::Charset;
use golf_source::text::is_stdin;
use golf_source::{Error, Result};

use super::input::{load_challenge, read_source};
use super::output;
use super::signature::SignatureOption;
use super::status::Status;
use crate::render;

/// Remove comments and spaces; with --for, try a golfer's other savings too
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golf minify draft.rs
  golf minify draft.rs --for white-pixels -o mine.rs
  golf minify loop.rs table.rs --for white-pixels
  golf minify mine.rs --for checkers-move --printable --in-place")]
pub(super) struct Args {
    /// An expression or a whole program, or - for stdin
    file: PathBuf,
    /// Other drafts for the same challenge: golf tries each, and goes on from the best
    #[arg(
        value_name = "FILE",
        requires = "challenge",
        conflicts_with = "in_place"
    )]
    others: Vec<PathBuf>,
    /// Also try savings that this challenge's judge must check
    #[arg(long = "for", value_name = "CHALLENGE")]
    challenge: Option<String>,
    #[command(flatten)]
    signature: SignatureOption,
    /// Also try the signatures that golf can derive, and name the one chosen
    #[arg(long, requires = "challenge")]
    any_signature: bool,
    /// Make no further inputs, and keep any saving that passes the challenge's cases
    #[arg(long, requires = "challenge")]
    trust_cases: bool,
    /// The source's edition; before 2021, a few more spaces can go [default: 2024]
    #[arg(long, conflicts_with = "challenge")]
    edition: Option<Edition>,
    /// Turn no escape into a raw control byte
    #[arg(long)]
    printable: bool,
    /// How long to work for, once the draft has been judged
    #[arg(long, value_name = "SECONDS", default_value = "45", value_parser = super::input::seconds)]
    time: Duration,
    /// Write the result here instead of to stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file with the result
    #[arg(long, conflicts_with = "output")]
    in_place: bool,
    /// Print JSON: the result, and each step to it
    #[arg(long, requires = "challenge")]
    json: bool,
}

struct Minified {
    text: String,
    /// With `--json`, this goes to stdout whether or not the text is saved.
    json: Option<String>,
}

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        // Claim the destination first, so that any edit made after the source is read is noticed.
        let destination = self.destination()?;
        let Minified { text, json } = match &self.challenge {
            None if self.signature.given().is_some() => {
                let problem = "--signature is for the judge; add --for CHALLENGE, or leave it out";
                return Err(Error::Request(problem.into()));
            }
            None => Minified {
                text: minify(
                    read_source(&self.file)?.text(),
                    self.edition.unwrap_or_default(),
                )
                .map_err(|error| error.in_file(&self.file))?,
                json: None,
            },
            Some(challenge) => match self.shorten(challenge)? {
                Some(minified) => minified,
                None => return Ok(Status::Failure),
            },
        };
        let saved = destination.map(|destination| destination.save(&text));
        if let Some(Err(error)) = &saved {
            output::complain(&Error::Request(format!(
                "{error}; the result goes to stdout instead"
            )));
        }
        match (json, &saved) {
            (Some(json), _) => _ = output::print(&json)?,
            (None, Some(Ok(()))) => {}
            (None, _) => output::print_source(&text)?,
        }
        Ok(match saved {
            Some(Err(_)) => Status::Unable,
            _ => Status::Success,
        })
    }

    fn output_path(&self) -> Option<&PathBuf> {
        self.output.as_ref().or(self.in_place.then_some(&self.file))
    }

    fn destination(&self) -> Result<Option<Destination>> {
        if self.in_place && is_stdin(&self.file) {
            return Err(Error::Request(
                "stdin cannot be replaced; use -o FILE".into(),
            ));
        }
        let Some(path) = self.output_path() else {
            return Ok(None);
        };
        let destination = Destination::claim(path)?;
        if self.in_place && destination.is_stream() {
            return Err(Error::file(
                path,
                "only a plain file can be replaced; use -o FILE",
            ));
        }
        // `a.rs -o a.rs` clearly asks to replace the file, but `- -o a.rs <a.rs` is likely a mistake.
        if is_stdin(&self.file) || self.file.starts_with("/dev/stdin") {
            destination.refuse_if_input(&self.file)?;
        }
        Ok(Some(destination))
    }

    /// `None` if the draft fails to begin with.
    fn shorten(&self, challenge: &str) -> Result<Option<Minified>> {
        let judge = Judge::new(load_challenge(challenge)?)?;
        if self.any_signature && judge.challenge().manifest.function_signature().is_none() {
            let problem = "--any-signature: this challenge takes whole programs, which have no \
                           signature; leave it out";
            return Err(Error::Request(problem.into()));
        }
        let files = [&self.file].into_iter().chain(&self.others);
        let sources = files
            .map(|file| self.signature.read_file(file, judge.challenge()))
            .collect::<Result<Vec<_>>>()?;
        let bar = output::progress("{msg}, {elapsed}", 0).with_message("judging the draft");
        let mut drafts = Vec::new();
        for source in &sources {
            let draft = Start::of(&judge, source)?;
            let outcome = judge.check(draft.source())?;
            if !outcome.passed() {
                drop(bar);
                let report = golf_judge::report::outcome::report(&outcome);
                output::remark(&(report + "Only a draft that passes can be shortened.\n"));
                if self.json {
                    output::print(&render::json::failed_draft(&outcome))?;
                }
                return Ok(None);
            }
            drafts.push((draft, outcome.evidence()));
        }
        let (drafts, evidence): (Vec<_>, Vec<_>) = drafts.into_iter().unzip();
        let options = Options {
            time: self.time,
            any_signature: self.any_signature,
            charset: Charset::from_flag(self.printable),
            trust: if self.trust_cases {
                Trust::Cases
            } else {
                Trust::Draft
            },
        };
        bar.set_message("trying savings");
        let on_progress = |bytes| bar.set_message(format!("trying savings: {bytes} bytes"));
        let shortened = shorten(&judge, &drafts, options, &on_progress)?;
        drop(bar);
        let (source, evidence, signature) = (
            &sources[shortened.draft],
            evidence[shortened.draft],
            shortened.signature.as_ref().map(|own| own.text()),
        );
        let json =
            (self.json).then(|| render::json::shortened(&shortened, source, evidence, signature));
        if json.is_none() {
            if !self.others.is_empty() {
                output::remark(&format!(
                    "The best came from {}.\n",
                    visible_path(source.path())
                ));
            }
            output::remark(&render::shorten::text(&shortened, source, evidence));
            if self.any_signature {
                let usual = judge.challenge().manifest.signature.to_string();
                output::remark(&match signature == source.signature_text() {
                    true => "No other signature saved anything.\n".to_owned(),
                    false => render::shorten::chosen_signature(
                        signature.unwrap_or(&usual),
                        challenge,
                        self.output_path().map(PathBuf::as_path),
                    ),
                });
            }
        }
        let text = shortened.text;
        Ok(Some(Minified { text, json }))
    }
}
