//! The searches of `golf search` whose results are whole solutions that it has filled in.

use std::path::{Path, PathBuf};

use golf_golfer::sketch::{self, Fillings, Options, sequence};
use golf_judge::Judge;
use golf_source::{Error, Result};

use super::input::read_text;
use super::signature::SignatureOption;

#[derive(clap::Args)]
pub(super) struct SketchArgs {
    /// Fill the gaps in this solution: each ? is an expression, and each # a constant
    #[arg(long, value_name = "FILE", requires = "challenge", conflicts_with_all = ["shape", "families", "classes"])]
    sketch: Option<PathBuf>,
    #[command(flatten)]
    signature: SignatureOption,
    /// Find a program that prints these numbers, one to a line: a list such as 1,1,2,3,5, a file or -
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, conflicts_with_all = [
        "table", "challenge", "ty", "returns", "wrapping", "rules", "shape", "families", "classes", "distinct", "nonzero",
    ])]
    sequence: Option<String>,
}

impl SketchArgs {
    /// The file that is read, which must not be the one that is written.
    pub(super) fn input(&self) -> Option<&Path> {
        self.sketch
            .as_deref()
            .or(self.sequence.as_deref().map(Path::new))
    }

    /// The judge of `--sequence`, if that is given.
    pub(super) fn judge(&self) -> Result<Option<Judge>> {
        if self.signature.given().is_some() && self.sketch.is_none() {
            return Err(Error::Request(
                "--signature is that of a sketch; give --sketch too, or leave it out".into(),
            ));
        }
        let Some(list) = &self.sequence else {
            return Ok(None);
        };
        if list.trim().contains([',', ' ', '\n']) && !Path::new(list).exists() {
            return sequence::judge_of(list).map(Some).map_err(Error::Request);
        }
        let (content, name) = read_text(Path::new(list))?;
        sequence::judge_of(&content)
            .map(Some)
            .map_err(|problem| Error::file(name, problem))
    }

    /// Whether the search is one of these.
    pub(super) fn applies_to(&self, judge: &Judge) -> Result<bool> {
        Ok(self.sketch.is_some() || sequence::takes(judge)?)
    }

    pub(super) fn search(
        &self,
        judge: &Judge,
        options: Options,
        on_improvement: &(dyn Fn(&str) + Sync),
    ) -> Result<Fillings> {
        let Some(path) = &self.sketch else {
            return sequence::search(judge, options, on_improvement);
        };
        let source = self.signature.read_file(path, judge.challenge())?;
        let fillings = sketch::fill(judge, &[("sketch", source)], options, on_improvement)?;
        fillings.ok_or_else(|| {
            Error::Request(
                "the search ended before the sketch was compiled; give it more --time".into(),
            )
        })
    }
}
