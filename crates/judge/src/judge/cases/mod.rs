//! The cases of a challenge: its examples, and further inputs with the reference's results.

mod examples;
mod inputs;
mod reference;
mod runs;
mod suite;

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use examples::Examples;
use golf_source::{Result, Source};
use inputs::InputRules;
use once_cell::sync::OnceCell;
use reference::Reference;
pub(super) use suite::{EncodedCase, Suite};

use super::checker::Checker;
use super::evidence::Evidence;
use crate::collection::manifest::{Inputs, Manifest};
use crate::collection::wire;
use crate::run::{Cache, Frames, Hook, Hooks, Key, confine, decode_objection};
use crate::{Challenge, Value};

#[derive(Debug)]
pub(super) struct Cases {
    manifest: Arc<Manifest>,
    pub(super) rules: InputRules,
    reference: Option<Reference>,
    /// The examples are checked against each other, and the reference against them.
    checker: Arc<dyn Checker>,
    key: OnceCell<Key>,
    default_suite: OnceCell<Suite>,
}

impl Cases {
    pub(super) fn new(
        challenge: &Challenge,
        hooks: Arc<Hooks>,
        checker: Arc<dyn Checker>,
    ) -> Result<Self> {
        let manifest = challenge.manifest.clone();
        let reference = challenge.reference().map(|s| s.source()).transpose()?;
        Ok(Self {
            rules: InputRules {
                manifest: manifest.clone(),
                hooks,
            },
            reference: reference.map(|source| Reference::new(manifest.clone(), source)),
            manifest,
            checker,
            key: OnceCell::new(),
            default_suite: OnceCell::new(),
        })
    }

    /// The cases that the manifest asks for.
    pub(super) fn default_suite(&self) -> Result<&Suite> {
        self.default_suite.get_or_try_init(|| {
            let (cache, key) = (Cache::shared(), self.key()?);
            if let Some(frames) = cache.get(key).and_then(Frames::parse) {
                return Ok(self.with_evidence(frames, None));
            }
            let suite = self.make_suite(None)?;
            cache.put(key, suite.frames.as_bytes());
            Ok(suite)
        })
    }

    /// The default cases, unless this is a quine, whose one case expects its own source.
    pub(super) fn suite_for(&self, source: &Source) -> Result<Cow<'_, Suite>> {
        if !self.manifest.is_quine {
            return self.default_suite().map(Cow::Borrowed);
        }
        let source = self.manifest.rules.score(source.clone());
        let input = wire::encode(&self.manifest.empty_input());
        let frames = Frames::from_iter([input, wire::encode_text(source.scored_text().as_bytes())]);
        Ok(Cow::Owned(self.with_evidence(frames, None)))
    }

    /// A digest of everything that the default cases depend on.
    pub(super) fn key(&self) -> Result<Key> {
        let key = self.key.get_or_try_init(|| {
            let key = Key::new("confined cases").with(&self.manifest.text);
            // An output may come from a file beside the manifest.
            let outputs = self
                .manifest
                .examples
                .iter()
                .filter_map(|e| e.output.clone());
            let key = key.with(wire::encode(&Vec::from_iter(outputs)));
            let key = key.with(self.rules.hooks.key()?);
            let key = key.with([confine::is_switched_off().into()]);
            match &self.reference {
                Some(reference) => reference.key().map(|reference| key.with(reference)),
                None => Ok(key),
            }
        });
        key.copied()
    }

    /// Those of `inputs` that are valid. One that the validity rule fails on is not.
    pub(super) fn only_valid(&self, inputs: Vec<Vec<Value>>) -> Result<Vec<Vec<Value>>> {
        let mut inputs = Vec::from_iter(
            inputs
                .into_iter()
                .map(|input| (wire::encode(&input), input)),
        );
        inputs.retain(|(encoded, _)| self.manifest.objection(encoded).is_none());
        if self.has_validity_rule() {
            let requests = Vec::from_iter(inputs.iter().map(|(encoded, _)| &encoded[..]));
            let mut replies = self
                .rules
                .hooks
                .survey(Hook::Validate, &requests)?
                .into_iter();
            inputs.retain(|_| {
                replies
                    .next()
                    .flatten()
                    .is_some_and(|reply| decode_objection(&reply).is_none())
            });
        }
        Ok(inputs.into_iter().map(|(_, input)| input).collect())
    }

    pub(super) fn has_validity_rule(&self) -> bool {
        self.rules.hooks.has(Hook::Validate)
    }

    /// Whether another seed would give other cases.
    pub(super) fn has_generator(&self) -> bool {
        self.manifest.can_judge_any_input()
            && matches!(self.manifest.inputs, Inputs::Generator { .. })
    }

    /// Without a validity rule, a made-up input might be unfair. A domain has no others to offer.
    pub(super) fn can_make_up_cases(&self) -> bool {
        let is_complete = matches!(self.manifest.inputs, Inputs::Domain(_) | Inputs::None);
        self.manifest.can_judge_any_input() && self.has_validity_rule() && !is_complete
    }

    /// The valid ones among `inputs`, up to the first that the reference cannot answer in `time`.
    pub(super) fn made_up_suite(&self, inputs: &Frames, time: Duration) -> Result<Suite> {
        let valid = self.rules.valid(inputs)?;
        let results = match &self.reference {
            Some(reference) => reference.quick_results(&valid, time)?,
            None => valid.iter().map(|_| []).collect(),
        };
        let cases = valid.iter().zip(results.iter());
        Ok(Suite::unofficial(cases))
    }

    /// `seed` replaces the manifest's.
    pub(super) fn make_suite(&self, seed: Option<u64>) -> Result<Suite> {
        let examples = Examples::new(&self.manifest, &self.rules, &*self.checker)?;
        let further = self.further_inputs(seed)?;
        let mut inputs = Vec::from_iter(examples.inputs().chain(further.iter()));
        inputs.sort_unstable_by_key(|input| (input.len(), *input));
        inputs.dedup();
        let inputs = Frames::from_iter(inputs);

        let mut results = Frames::default();
        if let Some(reference) = &self.reference {
            results = reference.results(&inputs)?;
            examples.confirm_reference(reference.source.path(), &inputs, &results)?;
        }
        let (mut frames, mut results) = (Frames::default(), results.iter());
        for input in inputs.iter() {
            // With a checker and no reference, a case may have no expected result.
            let by_reference = results.next().unwrap_or_default();
            frames.push(input);
            frames.push(examples.stated_output(input).unwrap_or(by_reference));
        }
        Ok(self.with_evidence(frames, seed))
    }

    fn with_evidence(&self, frames: Frames, seed: Option<u64>) -> Suite {
        let cases = frames.len() / 2;
        let of_examples = || match self.examples_are_all_inputs() {
            true => Evidence::Exhaustive(cases),
            false => Evidence::Examples(cases),
        };
        let evidence = match self.manifest.inputs {
            Inputs::None => Evidence::NoInput,
            Inputs::ExamplesOnly if self.manifest.has_official_cases => Evidence::Official(cases),
            _ if !self.manifest.can_judge_any_input() => of_examples(),
            Inputs::ExamplesOnly => of_examples(),
            Inputs::Domain(_) => Evidence::Exhaustive(cases),
            Inputs::Generator { seed: default, .. } => Evidence::Seeded {
                cases,
                seed: seed.unwrap_or(default),
            },
        };
        Suite { frames, evidence }
    }

    /// A validity rule may have to turn down a million others, so its answer is cached.
    fn examples_are_all_inputs(&self) -> bool {
        let Some(key) = self.key().ok().filter(|_| self.has_validity_rule()) else {
            return self.rules.examples_are_all();
        };
        let (cache, key) = (Cache::shared(), key.with("examples are all inputs"));
        if let Some(answer) = cache.get(key) {
            return answer == [1];
        }
        let are_all = self.rules.examples_are_all();
        cache.put(key, &[are_all.into()]);
        are_all
    }

    /// The inputs beyond the examples.
    fn further_inputs(&self, seed: Option<u64>) -> Result<Frames> {
        match self.manifest.inputs {
            Inputs::None => Ok(Frames::from_iter([wire::encode(
                &self.manifest.empty_input(),
            )])),
            _ if !self.manifest.can_judge_any_input() => Ok(Frames::default()),
            Inputs::ExamplesOnly => Ok(Frames::default()),
            Inputs::Domain(ref domain) => self.rules.whole_domain(domain),
            Inputs::Generator {
                seed: default,
                count,
            } => self.rules.generate(seed.unwrap_or(default), count),
        }
    }
}
