//! Writes out each filling, has it judged alone, and keeps the shortest.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use golf_judge::Screen;
use golf_search::sketch::{Referee, Term, Type};
use golf_source::operator::{Op, Precedence};
use golf_source::syntax::{range, without_parentheses};
use golf_source::{Result, Source, tokens};

use super::compiled::CompiledSketch;
use super::splice::Splice;
use super::{Filled, gaps};
use crate::clock::Clock;
use crate::evidence::try_fresh_seeds;

pub(super) struct Results<'a> {
    pub(super) screen: Mutex<Screen<'a>>,
    pub(super) clock: Clock,
    /// A result must be shorter than this.
    pub(super) bar: AtomicUsize,
    pub(super) stop_at: Option<usize>,
    /// Each is shorter than those before it.
    pub(super) found: Mutex<Vec<Filled>>,
    pub(super) on_improvement: &'a (dyn Fn(&str) + Sync),
}

/// Takes the fillings of one sketch.
pub(super) struct SketchResults<'a> {
    pub(super) compiled: &'a CompiledSketch,
    pub(super) family: &'a str,
    pub(super) results: &'a Results<'a>,
}

impl Results<'_> {
    pub(super) fn is_satisfied(&self) -> bool {
        let has_result = || {
            !self
                .found
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .is_empty()
        };
        self.stop_at
            .is_some_and(|enough| self.bar.load(Relaxed) <= enough)
            && has_result()
    }

    /// Returns whether it is the shortest yet, and passes.
    pub(super) fn offer(&self, source: &Source, gaps: Vec<String>, family: &str) -> Result<bool> {
        let mut guard = self.screen.lock().unwrap_or_else(PoisonError::into_inner);
        let (screen, clock) = (&mut *guard, self.clock);
        let passes =
            || Ok(screen.check(source)? && try_fresh_seeds(screen, source, clock)?.is_some());
        if source.text().len() >= self.bar.load(Relaxed)
            || self.is_satisfied()
            || clock.finish(passes)? != Some(true)
        {
            return Ok(false);
        }
        (self.on_improvement)(source.text());
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        found.retain(|longer| longer.family != family);
        found.push(Filled {
            text: source.text().into(),
            gaps,
            family: family.into(),
        });
        self.bar.store(source.text().len(), Relaxed);
        Ok(true)
    }
}

impl SketchResults<'_> {
    /// The bytes of the sketch outside its gaps.
    pub(super) fn fixed_bytes(&self) -> usize {
        let CompiledSketch { source, places, .. } = self.compiled;
        source.text().len() - places.iter().map(|place| place.bytes.len()).sum::<usize>()
    }

    /// Takes the text of each gap, but of those in a site whose whole text is given.
    pub(super) fn offer_with(
        &self,
        texts: &[String],
        whole_site: Option<(usize, &str)>,
    ) -> Result<bool> {
        let CompiledSketch {
            source,
            places,
            loosest,
            sites,
            sketch,
            ..
        } = self.compiled;
        // Rustc is the judge of which casts are needed, where a reference will do, and which types it knows.
        let mut spellings = Vec::new();
        let ways = [Casts::None, Casts::Inner, Casts::Inferred, Casts::Named];
        let ways = ways.into_iter().flat_map(|casts| {
            [[false, false], [true, false], [false, true]].map(|other| (casts, other))
        });
        for (casts, [dereferences, names_types]) in ways {
            let mut fillings = Vec::<(Range<usize>, _, _)>::new();
            fillings
                .extend(whole_site.map(|(site, text)| {
                    (sites[site].0.clone(), Precedence::Jump, text.to_owned())
                }));
            for (place, &loosest) in places.iter().zip(loosest) {
                let (mut text, site) = (texts[place.gap].clone(), sketch.gaps[place.gap].site);
                if dereferences {
                    text = dereferenced(&text, &sites[site].1);
                }
                if names_types {
                    text = with_paths(&text, &sketch.sites[site].terms);
                }
                text = with_casts(&text, casts, sketch.gaps[place.gap].ty);
                if whole_site.is_none_or(|(whole, _)| whole != site) {
                    fillings.push((place.bytes.clone(), loosest, text));
                }
            }
            fillings.sort_by_key(|(bytes, ..)| bytes.start);
            let filled = gaps::fill(source.text(), places, &fillings);
            spellings.push((
                filled,
                Vec::from_iter(fillings.into_iter().map(|(.., text)| text)),
            ));
        }
        spellings.sort_by_key(|(text, _)| (text.len(), text.clone()));
        spellings.dedup();
        for (text, gaps) in spellings {
            if self
                .results
                .offer(&source.with_text(&text), gaps, self.family)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Referee for SketchResults<'_> {
    fn max_bytes(&self) -> usize {
        self.results
            .bar
            .load(Relaxed)
            .saturating_sub(1 + self.fixed_bytes())
    }

    fn offer(&self, texts: &[String]) -> Result<()> {
        self.offer_with(texts, None).map(drop)
    }

    fn has_time(&self) -> bool {
        self.results.clock.has_time() && !self.is_satisfied()
    }

    fn is_satisfied(&self) -> bool {
        self.results.is_satisfied()
    }
}

/// Which of a filling's casts are written.
#[derive(Clone, Copy)]
enum Casts {
    None,
    /// All but one on the outside.
    Inner,
    /// That one as `as _`.
    Inferred,
    Named,
}

fn with_casts(text: &str, casts: Casts, ty: Type) -> String {
    let outermost = match syn::parse_str(text) {
        Ok(syn::Expr::Cast(cast)) => Some(cast),
        _ => None,
    };
    match (casts, outermost) {
        (Casts::None, _) => {
            let (tokens, mut splice) = (tokens::lex(text).unwrap_or_default(), Splice::default());
            for cast in tokens.windows(3).filter(|three| three[1].text == "as") {
                splice.replace(cast[0].end()..cast[2].end(), "");
            }
            splice.apply(text).text
        }
        (Casts::Inner, Some(cast)) => text[range(without_parentheses(&cast.expr))].into(),
        (Casts::Inferred, Some(cast)) => format!("{}_", &text[..range(&cast.ty).start]),
        (Casts::Named, Some(cast)) => format!("{}{ty}", &text[..range(&cast.ty).start]),
        (_, None) => text.into(),
    }
}

/// Writes `i32::pow(a,2)` for `a.pow(2)`, which needs the type of `a` to be known already.
fn with_paths(text: &str, terms: &[Term]) -> String {
    let (tokens, mut splice) = (tokens::lex(text).unwrap_or_default(), Splice::default());
    for call in tokens
        .windows(5)
        .filter(|call| [call[1].text, call[3].text] == [".", "("])
    {
        if let Some(Term { text, ty }) = terms.iter().find(|term| term.text == call[0].text) {
            let comma = if call[4].text == ")" { "" } else { "," };
            splice.replace(
                tokens::bytes(&call[..4]),
                format!("{ty}::{}({text}{comma}", call[2].text),
            );
        }
    }
    splice.apply(text).text
}

/// Puts a `*` before each of these references that is not an operand of arithmetic.
fn dereferenced(text: &str, references: &[String]) -> String {
    let (tokens, mut result) = (tokens::lex(text).unwrap_or_default(), text.to_owned());
    let neighbour = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let is_arithmetic = |symbol: &str| Op::ALL.iter().any(|op| op.symbol() == symbol);
    for (index, token) in tokens.iter().enumerate().rev() {
        let [before, after] = [index.wrapping_sub(1), index + 1].map(neighbour);
        let is_seen_through =
            after != "as" && (is_arithmetic(before) || is_arithmetic(after) || after == ".");
        if references.iter().any(|name| name == token.text) && !is_seen_through {
            result.insert_str(token.offset, if before == "/" { " *" } else { "*" });
        }
    }
    result
}
