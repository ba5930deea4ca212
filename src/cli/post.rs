//! `golf post`

use std::time::{Duration, Instant};

use golf_judge::collection::manifest::{Kind, Manifest};
use golf_judge::run::run_program;
use golf_judge::{Checked, FreshSeeds, Judge, Profile};
use golf_source::{Result, Source};

use super::output;
use super::status::Status;
use super::target::Target;
use crate::render;
use crate::render::post::{Link, Post, PostedBinding};

/// How many of the judge's smallest cases the link may run, if no example will do.
const SPARE_CASES: usize = 5;
/// Fresh seeds are tried until there have been this many, or they have taken this long.
const FRESH_SEEDS: usize = 32;
const FRESH_TIME: Duration = Duration::from_secs(5);

/// Judge a solution, and write it up as an answer for Code Golf Stack Exchange
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golf post white-pixels/bit-packed
  golf post mine.rs --for white-pixels --was 104,96 > answer.md")]
pub(super) struct Args {
    #[command(flatten)]
    target: Target,
    /// Build with optimisation, so that overflow wraps, and say so in the post
    #[arg(short = 'O', long)]
    optimize: bool,
    /// Earlier scores, to strike out
    #[arg(long, value_name = "BYTES", value_delimiter = ',')]
    was: Vec<usize>,
}

impl Args {
    pub(super) fn run(self) -> Result<Status> {
        let (challenge, source) = self.target.load()?;
        let note = self.target.note(&challenge)?;
        let profile = match self.optimize {
            true => Profile::Optimized,
            false => Profile::of(&challenge.manifest),
        };
        let judge = Judge::new(challenge)?.with_profile(profile);
        let checked = check(&judge, source)?;
        if !checked.outcome.passed() {
            let context = render::check::CheckContext {
                challenge: judge.challenge().name(),
                is_optimized: self.optimize,
                best: None,
                rival: None,
                record: None,
                was: None,
            };
            let report = render::check::text(&checked, &context);
            output::remark(&(report + "Only a solution that passes can be posted.\n"));
            return Ok(Status::Failure);
        }
        let source = &checked.source;
        let mismatch = note.as_ref().and_then(|note| note.listing_mismatch(source));
        if let Some(mismatch) = &mismatch {
            output::warn(&format!(
                "the note's listing is left out until it is updated: {mismatch}"
            ));
        }
        super::scaffold::point_out_unedited(std::slice::from_ref(judge.challenge()));
        let manifest = &judge.challenge().manifest;
        let spare_cases = Vec::from_iter(judge.cases()?.take(SPARE_CASES));
        let link = Link::new(manifest, source, profile, &spare_cases);
        link.warnings.iter().for_each(output::warn);
        let post = Post {
            manifest,
            checked: &checked,
            profile,
            binding: binding(manifest, source, profile)?,
            url: link.url,
            listing: note
                .and_then(|note| note.listing())
                .filter(|_| mismatch.is_none()),
            earlier_scores: &self.was,
        };
        output::print(&post.markdown())?;
        Ok(Status::Success)
    }
}

/// Judges on the usual cases and then on fresh seeds, as golfing may have fitted the usual ones.
fn check(judge: &Judge, source: Source) -> Result<Checked> {
    let _bar = output::progress("{msg}", 0).with_message("judging");
    let mut checked = Checked::all(judge, vec![source], None)?;
    if judge.has_generator() {
        let (mut seeds, start) = (FreshSeeds::new(judge)?, Instant::now());
        while Checked::try_fresh_seeds(&mut checked, &mut seeds)?
            && checked[0].fresh.seeds < FRESH_SEEDS
            && start.elapsed() < FRESH_TIME
        {}
    }
    Ok(checked.remove(0))
}

/// The first binding that rustc takes.
fn binding(
    manifest: &Manifest,
    source: &Source,
    profile: Profile,
) -> Result<Option<PostedBinding>> {
    for binding in PostedBinding::candidates(manifest, source) {
        if run_program(&binding.program(source), manifest.edition, profile)?.is_ok() {
            return Ok(Some(binding));
        }
    }
    if manifest.kind == Kind::Function {
        output::warn(
            &"the post states no signature, as rustc takes none that golf can write; add one",
        );
    }
    Ok(None)
}
