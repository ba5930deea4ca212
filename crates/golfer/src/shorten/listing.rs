//! The steps to a version, as a reader is to follow them.
//!
//! The search shortens the names first, as that makes lengths comparable. A listing puts the draft's
//! own names back into each step, and shortens them last.

use std::collections::BTreeMap;

use golf_source::edition::Edition;
use golf_source::quoted::Charset;

use super::difference::difference;
use super::edit::{Draft, Edit, apply};
use super::rules::names::{RENAME, renaming};
use super::version::Version;

/// Past this, going through the edits one by one would overrun the time.
const MAX_BYTES: usize = 8 << 10;

#[derive(Clone)]
pub struct Saving {
    /// Negative for a step that costs bytes, for the sake of a later one.
    pub bytes: isize,
    pub rule: &'static str,
    /// What was changed, such as `index → a`.
    pub detail: String,
    /// The whole solution after it.
    pub text: String,
}

impl Saving {
    pub(super) fn of(edit: &Edit, before: &str, after: &str) -> Self {
        Self {
            bytes: before.len() as isize - after.len() as isize,
            rule: edit.rule.name,
            detail: (edit.caption.clone()).unwrap_or_else(|| difference(before, after)),
            text: after.into(),
        }
    }
}

/// By each short name, the draft's own. `None` if it stands for several.
#[derive(Default)]
struct LongNames(BTreeMap<String, Option<String>>);

pub(super) fn steps(last: &Version, edition: Edition) -> Vec<Saving> {
    let mut versions = Vec::from_iter(std::iter::successors(Some(last), |version| {
        Some(version.origin()?.0)
    }));
    versions.reverse();
    let (mut steps, mut shown) = (Vec::new(), versions[0].text().to_owned());
    let mut add = |edit: &Edit, text: String| {
        if text != shown || edit.signed.is_some() {
            steps.push(Saving::of(edit, &shown, &text));
            shown = text;
        }
    };
    let mut names = LongNames::default();
    for version in versions {
        let Some((before, edits)) = version.origin() else {
            continue;
        };
        let is_short = before.bytes() <= MAX_BYTES;
        for (count, edit) in (1..).zip(edits) {
            if is_short {
                names.note(edit, before.text());
            }
            let text = match edits.get(count) {
                None => Some(version.text().into()),
                Some(next) if next.rule == edit.rule && (!is_short || edit.rule == RENAME) => None,
                Some(_) => apply(before.text(), &edits[..count], edition),
            };
            text.into_iter()
                .for_each(|text| add(edit, names.restore(text, edition)));
        }
    }
    let mut renamed = Vec::from_iter(
        (names.0.iter()).filter_map(|(short, long)| Some(format!("{} → {short}", long.as_ref()?))),
    );
    renamed.sort();
    add(
        &Edit::new(RENAME, Vec::new()).captioned(renamed.join(", ")),
        last.text().into(),
    );
    steps
}

impl LongNames {
    fn note(&mut self, edit: &Edit, text: &str) {
        match edit.changes.first() {
            Some((place, short)) if edit.rule == RENAME => {
                let old = &text[place.clone()];
                let long = self.0.remove(old).unwrap_or(Some(old.into()));
                let known = self.0.entry(short.trim().into()).or_insert(long.clone());
                known.take_if(|other| Some(&*other) != long.as_ref());
            }
            // A new program has names of its own.
            Some((place, _)) if *place == (0..text.len()) && edit.rule.is_a_search() => {
                self.0.clear()
            }
            _ => {}
        }
    }

    fn restore(&mut self, text: String, edition: Edition) -> String {
        let Some(draft) = Draft::new(&text, edition, Charset::Any) else {
            return text;
        };
        // A later step may give the letter of a variable that is gone to a new one.
        self.0
            .retain(|short, _| draft.bindings().all().any(|binding| binding.name == *short));
        loop {
            let edits = Vec::from_iter(
                self.0
                    .iter()
                    .filter_map(|(short, long)| Some(renaming(&draft, short, long.as_ref()?))),
            );
            let Some(restored) = (!edits.is_empty())
                .then(|| apply(&text, &edits, edition))
                .flatten()
            else {
                return text;
            };
            if Draft::new(&restored, edition, Charset::Any)
                .is_some_and(|own| use_counts(&own) == use_counts(&draft))
            {
                return restored;
            }
            // Two variables that had one name are now in one scope, so one keeps its letter.
            let is_shared = |long: &Option<String>| {
                long.is_some() && self.0.values().filter(|other| *other == long).count() > 1
            };
            let clashing = self.0.iter().max_by_key(|(_, long)| is_shared(long));
            let short = clashing.map(|(short, _)| short.clone());
            self.0.retain(|other, _| Some(other) != short.as_ref());
        }
    }
}

/// These change if a name comes to stand for another variable.
fn use_counts(draft: &Draft) -> Vec<usize> {
    Vec::from_iter(draft.bindings().all().map(|binding| binding.uses.len()))
}

#[cfg(test)]
#[rstest::rstest]
#[case::apart("|a|{let b=a+1;b*b}", "|count|{let count=count+1;count*count}")]
#[case::in_one_scope("|a|{let b=a+1;a*b}", "|count|{let b=count+1;count*b}")]
fn a_name_comes_back_unless_it_would_hide_another(#[case] text: &str, #[case] shown: &str) {
    let mut names = LongNames(
        ["a", "b"]
            .map(|short| (short.into(), Some("count".into())))
            .into(),
    );
    assert_eq!(names.restore(text.into(), Edition::default()), shown);
}
