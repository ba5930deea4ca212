//! A version of a solution, which knows the steps that led to it.

use std::sync::Arc;

use golf_source::Source;

use super::edit::Edit;
use super::rule::Rule;

#[derive(Clone)]
pub(super) struct Version(Arc<Link>);

struct Link {
    source: Source,
    /// The version before, and the edits that were made to that all at once.
    origin: Option<(Version, Vec<Edit>)>,
}

impl Version {
    pub(super) fn new(source: Source) -> Self {
        Self(Arc::new(Link {
            source,
            origin: None,
        }))
    }

    /// `text` is what the edits make, with any repairs.
    pub(super) fn then(&self, edits: Vec<Edit>, text: &str) -> Self {
        let source = match edits.iter().find_map(|edit| edit.signed.as_ref()) {
            Some(signed) => signed.with_text(text),
            None => self.source().with_text(text),
        };
        let origin = Some((self.clone(), edits));
        Self(Arc::new(Link { source, origin }))
    }

    /// For a step that is not made of edits.
    pub(super) fn then_step(&self, name: &'static str, text: &str) -> Self {
        self.then(vec![Edit::new(Rule::step(name), Vec::new())], text)
    }

    pub(super) fn source(&self) -> &Source {
        &self.0.source
    }

    pub(super) fn text(&self) -> &str {
        self.source().scored_text()
    }

    pub(super) fn bytes(&self) -> usize {
        self.text().len()
    }

    pub(super) fn origin(&self) -> Option<(&Self, &[Edit])> {
        let (before, edits) = self.0.origin.as_ref()?;
        Some((before, edits))
    }
}

/// Versions that have passed so far, the longest first. Further cases may show that the last ones are wrong.
pub(super) struct Results {
    draft: Version,
    pub(super) others: Vec<Version>,
}

impl Results {
    pub(super) fn new(draft: Version) -> Self {
        Self {
            draft,
            others: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, version: Version) {
        self.remove(&version);
        let place = self
            .others
            .partition_point(|other| other.bytes() > version.bytes());
        self.others.insert(place, version);
    }

    pub(super) fn remove(&mut self, version: &Version) {
        self.others.retain(|other| other.text() != version.text());
    }

    pub(super) fn shortest(&self) -> &Version {
        self.others.last().unwrap_or(&self.draft)
    }

    pub(super) fn draft(&self) -> &Version {
        &self.draft
    }
}
