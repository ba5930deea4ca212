//! [`Judge`]: what the tests and every command call.

use std::sync::Arc;

use golf_source::{Error, Result, Source};

use super::cases::{Cases, Suite};
use super::checker::{self, Checker};
use super::evidence::Evidence;
use super::narrow::narrow;
use super::outcome::{Cause, FailingCase, Failure, Outcome, Trigger};
use super::runner::{Counterexample, Runner};
use super::shrink::shrink;
use super::verdict::Verdict;
use crate::collection::manifest::Manifest;
use crate::collection::{Input, wire};
use crate::run::{self, Cache, Executable, Frames, Hook, Hooks, Job, Key, Profile, RunFailure};
use crate::{Challenge, Value};

/// The judge of one challenge. Threads may share it; what it prepares, it prepares once.
#[derive(Debug)]
pub struct Judge {
    challenge: Challenge,
    hooks: Arc<Hooks>,
    pub(super) checker: Arc<dyn Checker>,
    pub(super) cases: Cases,
    /// How solutions are built. The reference is always built as the manifest says.
    pub(super) profile: Profile,
}

/// An input, and the result that a solution must give for it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Case {
    /// One value per parameter; for a program, its arguments and its stdin.
    pub input: Vec<Value>,
    /// The example's stated output, else the reference's.
    pub expected: Value,
}

/// What a solution returned for some inputs, with no verdict on whether that is right.
pub struct Answers {
    pub results: Vec<Value>,
    /// Fails at the first input that got no result.
    pub outcome: Outcome,
}

impl Judge {
    /// Fails if there is no working `rustc` on PATH.
    pub fn new(challenge: Challenge) -> Result<Self> {
        run::require_rustc()?;
        let hooks = Arc::new(Hooks::new(&challenge)?);
        let checker = checker::of(&challenge.manifest, &hooks);
        Ok(Self {
            cases: Cases::new(&challenge, hooks.clone(), checker.clone())?,
            checker: checker::of_runs(&challenge.manifest, checker),
            profile: Profile::of(&challenge.manifest),
            challenge,
            hooks,
        })
    }

    /// The same judge and cases, building solutions in this way.
    #[doc(hidden)]
    pub fn with_profile(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }

    /// The challenge that this judges.
    pub fn challenge(&self) -> &Challenge {
        &self.challenge
    }

    /// Judges `source` on the challenge's cases, built as the manifest says.
    pub fn check(&self, source: &Source) -> Result<Outcome> {
        let outcome = self.check_as(source, self.profile)?;
        // A timeout may have been the machine's fault.
        if outcome.verdict() != Verdict::Timeout {
            Cache::shared().put(self.verdict_key(source)?, &[outcome.passed().into()]);
        }
        Ok(outcome)
    }

    /// As [`Judge::check`], whatever profile the manifest asks for.
    pub fn check_as(&self, source: &Source, profile: Profile) -> Result<Outcome> {
        self.check_on(source, profile, &*self.cases.suite_for(source)?)
    }

    /// The challenge's cases, smallest input first.
    pub fn cases(&self) -> Result<impl ExactSizeIterator<Item = Case>> {
        let manifest = self.manifest();
        Ok(self.cases.default_suite()?.iter().map(|case| Case {
            input: manifest.decode_arguments(case.input),
            expected: (manifest.decode_result(case.expected)).unwrap_or(Value::Tuple(Vec::new())),
        }))
    }

    /// The manifest's examples, in its order, each with its name if it has one.
    pub fn examples(&self) -> impl Iterator<Item = (Option<&str>, &[Value])> {
        let examples = self.manifest().examples.iter();
        examples.map(|example| (example.name.as_deref(), &example.input[..]))
    }

    /// For each input, the challenge's reason for calling it invalid, if it does.
    pub fn validate(&self, inputs: &[Vec<Value>]) -> Result<Vec<Option<String>>> {
        self.cases.rules.objections(&self.encode(inputs)?)
    }

    /// What `source` returns for each input. It is an error if it fails to return.
    pub fn evaluate(&self, source: &Source, inputs: &[Vec<Value>]) -> Result<Vec<Value>> {
        let Answers { results, outcome } = self.answers(source, inputs)?;
        match outcome.failure {
            Some(failure) => Err(Error::file(source.path(), failure.cause)),
            None => Ok(results),
        }
    }

    /// As [`Judge::evaluate`], but a failure is part of the result.
    #[doc(hidden)]
    pub fn answers(&self, source: &Source, inputs: &[Vec<Value>]) -> Result<Answers> {
        self.answers_printing(source, inputs, 0)
    }

    /// As [`Judge::answers`], for a source that may print `extra` bytes more, which are kept.
    #[doc(hidden)]
    pub fn answers_printing(
        &self,
        source: &Source,
        inputs: &[Vec<Value>],
        extra: usize,
    ) -> Result<Answers> {
        let (manifest, inputs) = (self.manifest(), self.encode(inputs)?);
        let mut job = Job::new(&inputs, manifest.limits);
        job.kept_prints += extra;
        job.limits.output = job.limits.output.saturating_add(extra);
        let run = match run::build(manifest, source, self.profile)? {
            Ok(executable) => executable.results(job)?,
            Err(failure) => {
                let (results, outcome) = (Vec::new(), Outcome::unbuilt(source.path(), failure));
                return Ok(Answers { results, outcome });
            }
        };
        let decode = |value| manifest.decode_result(value);
        let results = Vec::from_iter(run.values.iter().map_while(decode));
        let garbled = (results.len() < run.values.len()).then(RunFailure::garbled);
        let failure = garbled.or(run.failure).map(|failure| Failure {
            cause: Cause::NoResult(failure),
            case: Some(FailingCase {
                input: manifest.decode_input(inputs.get(results.len())),
                expected: None,
                name: None,
                drawing: None,
                trigger: Trigger::Input,
            }),
        });
        let outcome = Outcome {
            evidence: Evidence::None,
            failure,
            printed: run.printed,
            path: source.path().to_owned(),
        };
        Ok(Answers { results, outcome })
    }

    /// What a pass would rest on. This makes the cases now, rather than on the first check.
    #[doc(hidden)]
    pub fn evidence(&self) -> Result<Evidence> {
        Ok(self.cases.default_suite()?.evidence)
    }

    /// Whether another seed would give other cases.
    #[doc(hidden)]
    pub fn has_generator(&self) -> bool {
        self.cases.has_generator()
    }

    /// The challenge's picture of an input. A drawing that fails says so in its place, as that is
    /// no reason to withhold a verdict.
    #[doc(hidden)]
    pub fn draw(&self, input: &[Value]) -> Option<String> {
        if !self.hooks.has(Hook::Draw) {
            return None;
        }
        let request = Frames::from_iter([wire::encode(input)]);
        Some(match self.hooks.call(Hook::Draw, &request) {
            Ok(replies) => wire::decode_string(replies.get(0)),
            Err(error) => format!("(no drawing: {error})"),
        })
    }

    /// The challenge's SVG image of an input and its result, if it makes one.
    #[doc(hidden)]
    pub fn illustrate(&self, input: &[Value], result: &Value) -> Result<Option<String>> {
        if !self.hooks.has(Hook::Illustrate) {
            return Ok(None);
        }
        let request = wire::encode(&[input, std::slice::from_ref(result)].concat());
        let replies = (self.hooks).call(Hook::Illustrate, &Frames::from_iter([request]))?;
        let svg = wire::decode_string(replies.get(0));
        // A browser shows nothing for an image that lacks its namespace.
        if !svg.contains("<svg") || !svg.contains("http://www.w3.org/2000/svg") {
            let problem = "return an image that starts with \
                           `<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"…\">`";
            return Err(self.hooks.blame(Hook::Illustrate, problem));
        }
        Ok(Some(svg))
    }

    /// Whether `judge/check.rs` takes each of these results for its input. It does not take one
    /// that it fails on, or that it has not reached after a few seconds.
    #[doc(hidden)]
    pub fn accepts<'a>(
        &self,
        answers: impl Iterator<Item = (&'a [Value], &'a Value)>,
    ) -> Result<Vec<bool>> {
        let request = |(input, result)| {
            [input, std::slice::from_ref(result)]
                .map(wire::encode)
                .concat()
        };
        let requests: Frames = answers.map(request).collect();
        let replies = (self.hooks).survey(Hook::Check, &Vec::from_iter(requests.iter()))?;
        let takes = |reply: Vec<u8>| run::decode_objection(&reply).is_none();
        Ok(Vec::from_iter(
            replies.into_iter().map(|reply| reply.is_some_and(takes)),
        ))
    }

    /// Whether `source` passes, by the cached verdict of an earlier check if there is one.
    pub(super) fn passes_by_cache(&self, source: &Source) -> Result<bool> {
        match Cache::shared().get(self.verdict_key(source)?) {
            Some(passed) => Ok(passed == [1]),
            None => Ok(self.check(source)?.passed()),
        }
    }

    pub(super) fn check_all_on(&self, sources: &[&Source], suite: &Suite) -> Result<Vec<Outcome>> {
        let check = |source: &&Source| self.check_on(source, self.profile, suite);
        sources.iter().map(check).collect()
    }

    pub(super) fn runner<'a>(&'a self, executable: &'a Executable) -> Runner<'a> {
        Runner {
            manifest: self.manifest(),
            executable,
            checker: &*self.checker,
        }
    }

    pub(super) fn manifest(&self) -> &Manifest {
        &self.challenge.manifest
    }

    fn check_on(&self, source: &Source, profile: Profile, suite: &Suite) -> Result<Outcome> {
        let executable = match run::build(self.manifest(), source, profile)? {
            Ok(executable) => executable,
            Err(failure) => return Ok(Outcome::unbuilt(source.path(), failure)),
        };
        let runner = self.runner(&executable);
        let (printed, failure) = match runner.find_counterexample(suite)? {
            Ok(printed) => (printed, None),
            Err(found) => {
                let smallest = match &self.manifest().each_argument {
                    Some(each) => narrow(&runner, suite, each, found)?,
                    None => shrink(&runner, &self.cases, found)?,
                };
                (smallest.printed.clone(), Some(self.describe(smallest)))
            }
        };
        Ok(Outcome {
            evidence: suite.evidence,
            failure,
            printed,
            path: source.path().to_owned(),
        })
    }

    fn describe(&self, found: Counterexample) -> Failure {
        let manifest = self.manifest();
        let mut examples = manifest.examples.iter();
        let example = examples.find(|example| wire::encode(&example.input) == found.input);
        let case = FailingCase {
            input: manifest.decode_input(&found.input),
            expected: manifest.decode_result(&found.expected),
            name: example.and_then(|example| example.name.clone()),
            drawing: self.draw(&manifest.decode_arguments(&found.input)),
            trigger: found.trigger.unwrap_or(Trigger::Input),
        };
        Failure {
            cause: found.cause,
            case: Some(case),
        }
    }

    fn verdict_key(&self, source: &Source) -> Result<Key> {
        let solution = run::build_key(self.manifest(), source, self.profile)?;
        // A quine's verdict depends even on bytes that rustc is not given.
        let scored = self.manifest().rules.score(source.clone());
        Ok(Key::new("confined verdict")
            .with(self.cases.key()?)
            .with(solution)
            .with(scored.scored_text())
            .with([source.is_altered().into()]))
    }

    /// Encodes a caller's inputs. One that fits the signature decodes to itself again.
    fn encode(&self, inputs: &[Vec<Value>]) -> Result<Frames> {
        let manifest = self.manifest();
        let encode = |input: &Vec<Value>| {
            let bytes = wire::encode(input);
            // As text, so that NaN equals itself.
            if format!("{:?}", manifest.decode_arguments(&bytes)) == format!("{input:?}") {
                return Ok(bytes);
            }
            let (input, signature) = (Input::Call(input.clone()), &manifest.signature);
            Err(Error::Request(format!(
                "{input} does not fit `{signature}`"
            )))
        };
        inputs.iter().map(encode).collect()
    }
}
