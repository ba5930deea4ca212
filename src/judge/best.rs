//! The score to beat: the shortest solution in the collection that passes.

use super::cache::Key;
use super::{Judge, Outcome};
use crate::{Result, Source};

#[derive(Debug, serde::Serialize)]
pub(crate) struct Best {
    pub(crate) name: String,
    pub(crate) bytes: usize,
}

impl Judge {
    /// This alone trusts a remembered verdict, as it is asked on every save.
    pub(crate) fn best(&self) -> Result<Option<Best>> {
        let solutions = self.challenge.solutions();
        let readable = solutions
            .iter()
            .filter_map(|s| Some((s.name(), s.source().ok()?)));
        let mut candidates: Vec<_> = readable.collect();
        candidates.sort_by_key(|(_, source)| source.bytes());
        for (name, source) in candidates {
            let passed = match self.builder.rustc.cache.get(self.verdict_key(&source)?) {
                Some(remembered) => remembered == [1],
                None => self.check(&source)?.passed(),
            };
            if passed {
                let (name, bytes) = (name.to_owned(), source.bytes());
                return Ok(Some(Best { name, bytes }));
            }
        }
        Ok(None)
    }

    pub(super) fn remember(&self, source: &Source, outcome: &Outcome) -> Result<()> {
        let passed = [outcome.passed().into()];
        self.builder
            .rustc
            .cache
            .put(self.verdict_key(source)?, &passed);
        Ok(())
    }

    fn verdict_key(&self, source: &Source) -> Result<Key> {
        let solution = self.builder.key(self.manifest(), source, self.profile());
        Ok(Key::new("verdict").with(self.suite_key()?).with(solution))
    }
}
