//! What all the work on one draft shares.

use std::time::Duration;

use golf_judge::run::{Interrupt, confine};
use golf_judge::{Judge, MadeCases};
use golf_source::minify::minify;
use golf_source::quoted::Charset;
use golf_source::syntax::MAX_BYTES;
use golf_source::{Error, Result, Source};

use super::descent::Descent;
use super::trials::Trials;
use super::version::{Shortened, Version};
use super::{Golfed, signatures};
use crate::clock::Clock;
use crate::specification;

/// The most of the time that making cases may take, if any is to be left for savings.
const MAKING_SHARE: f64 = 0.9;
/// The most of the time that is spent before other signatures are tried.
const USUAL_SIGNATURE_SHARE: f64 = 2.0 / 3.0;

#[derive(Clone, Copy)]
pub struct Options {
    pub time: Duration,
    pub charset: Charset,
    pub trust: Trust,
    /// Whether to try other signatures too, which only a function has.
    pub any_signature: bool,
}

/// What says whether a version is right.
#[derive(Clone, Copy)]
pub enum Trust {
    /// The challenge's cases, and the draft on inputs that golf makes.
    Draft,
    /// The challenge's cases alone.
    Cases,
}

pub(super) struct Golfer<'a> {
    pub(super) judge: &'a Judge,
    pub(super) options: Options,
    pub(super) clock: Clock,
    pub(super) made: MadeCases,
    /// Gets each new length.
    pub(super) on_progress: &'a (dyn Fn(usize) + Sync),
    draft: &'a Source,
    /// The result if there is no time to confirm a better one.
    fallback: Version,
    _interrupt: Interrupt,
}

impl<'a> Golfer<'a> {
    /// `draft` must pass.
    pub(super) fn new(
        judge: &'a Judge,
        draft: &'a Source,
        options: Options,
        on_progress: &'a (dyn Fn(usize) + Sync),
    ) -> Result<Self> {
        let mut clock = Clock::start(options.time);
        let minified = minified(judge, draft)?;
        refuse_unless_confined(judge, draft)?;
        let interrupt = Interrupt::catch();

        // However little time there is, it is enough for this.
        let check = || Ok(judge.check(&draft.with_text(&minified.text))?.passed());
        let fallback = match Clock::start(Duration::MAX).finish(check)? {
            Some(true) => minified,
            _ => Version::new(draft.scored_text()),
        };
        let made = match options.trust {
            Trust::Cases => Some(MadeCases::default()),
            Trust::Draft => {
                (clock.part(MAKING_SHARE)).explore(|| specification::made_cases(judge, draft))?
            }
        };
        if made.is_none() {
            clock = clock.part(0.0);
        }
        Ok(Self {
            judge,
            options,
            clock,
            made: made.unwrap_or_default(),
            on_progress,
            draft,
            fallback,
            _interrupt: interrupt,
        })
    }

    /// Works on the draft, or a version of it, for all the time that is left.
    pub(super) fn shorten_in_full(&self, source: &Source) -> Result<Golfed> {
        let share = if self.options.any_signature {
            USUAL_SIGNATURE_SHARE
        } else {
            1.0
        };
        let shortened = match self.clock.has_time() {
            true => self.shorten(source, share)?,
            false => None,
        };
        let golfed = match shortened {
            Some(shortened) => Golfed {
                draft: 0,
                shortened,
                signature: source.signature().cloned(),
            },
            None => {
                return Ok(Golfed {
                    draft: 0,
                    shortened: Shortened::unfinished(self.fallback.clone()),
                    signature: self.draft.signature().cloned(),
                });
            }
        };
        match self.options.any_signature {
            true => signatures::improve(self, source, golfed),
            false => Ok(golfed),
        }
    }

    /// Works for this fraction of the time that is left, under one signature. `None` if there was no time to confirm even that.
    pub(super) fn shorten(&self, source: &Source, share: f64) -> Result<Option<Shortened>> {
        let (charset, clock) = (self.options.charset, self.clock.part(share));
        let trials = Trials::new(self.judge, &self.made, charset, source, clock)?;
        Descent::new(trials, Version::new(source.scored_text()), self.on_progress)
            .run(minified(self.judge, source)?)
    }
}

fn minified(judge: &Judge, source: &Source) -> Result<Version> {
    let text = minify(source.text(), judge.challenge().manifest.edition)
        .map_err(|error| error.in_file(source.path()))?;
    if text.len() > MAX_BYTES {
        let problem = format!(
            "--for takes at most {} KiB, once minified; leave it out",
            MAX_BYTES >> 10
        );
        return Err(Error::file(source.path(), problem));
    }
    Ok(Version::new(source.scored_text()).then("comments and spaces", "", text))
}

fn refuse_unless_confined(judge: &Judge, draft: &Source) -> Result<()> {
    if let Some(objection) = confine::objection_to_altering(draft) {
        return Err(Error::file(draft.path(), objection));
    }
    if confine::is_switched_off() && !judge.check(&draft.clone().altered())?.passed() {
        let problem = "this draft passes only unconfined, and golf confines every version that it \
                       makes; have it use nothing outside its own folder";
        return Err(Error::file(draft.path(), problem));
    }
    Ok(())
}
