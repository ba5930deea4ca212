//! A challenge's cases, for a runtime that compares results in the solution's own process.

use golf_source::{Result, Source};

use super::checker::{Answer, trimmed};
use super::front::Judge;
use super::made::MadeCases;
use crate::Value;
use crate::collection::manifest::{Kind, Strictness, Whitespace};
use crate::collection::own_signature::{Delivery, readings};
use crate::collection::signature::Type;
use crate::collection::{ProgramInput, wire};
use crate::parallel::in_parallel;

/// With a generator, the cases of these seeds join the default ones.
const FURTHER_SEEDS: [u64; 2] = [0x5eed_0001, 0x5eed_0002];
/// Each process holds all the cases, so those past this are left to the judge.
const MAX_BYTES: usize = 16 << 20;

pub struct Rehearsal<'a> {
    judge: &'a Judge,
    /// In an order that is random, but always the same.
    pub cases: Vec<RehearsalCase>,
    pub expectation: Expectation,
    /// For a function whose result is what it prints.
    is_printed: bool,
}

pub struct RehearsalCase {
    /// A function's arguments, encoded.
    pub input: Vec<u8>,
    pub program_input: ProgramInput,
    /// A right result or output, or nothing if none is known.
    pub expected: Vec<u8>,
    encoded: Vec<u8>,
}

/// How to tell whether a case has passed.
#[derive(Clone, Copy, PartialEq)]
pub enum Expectation {
    /// The encoded result must be the expected one.
    Result,
    Output,
    /// The same, but for whitespace at the end of a line or of the whole.
    TrimmedOutput,
    /// Ask [`Rehearsal::accepts`] about any other encoded result.
    CheckedResult,
    CheckedOutput,
}

impl<'a> Rehearsal<'a> {
    /// For solutions with the signature of `source`.
    pub fn new(judge: &'a Judge, source: &Source, made: &MadeCases) -> Result<Self> {
        let manifest = judge.manifest();
        let derivation = manifest.derivation_for(source)?;
        let is_printed =
            derivation.is_some_and(|derivation| derivation.delivery == Delivery::Printed);
        let (rules, result) = (&manifest.comparison, &manifest.signature.result);
        let is_plain = !manifest.has_check_hook
            && rules.order == Strictness::Exact
            && rules.case == Strictness::Exact
            && rules.printed_tolerance.is_none();
        let is_exact = is_plain && rules.whitespace == Whitespace::Exact;
        let expectation = match manifest.kind {
            Kind::Program if is_exact => Expectation::Output,
            Kind::Program if is_plain => Expectation::TrimmedOutput,
            Kind::Program => Expectation::CheckedOutput,
            Kind::Function if is_printed => Expectation::CheckedOutput,
            Kind::Function if is_exact && !result.contains(&|ty| *ty == Type::Float) => {
                Expectation::Result
            }
            Kind::Function => Expectation::CheckedResult,
        };

        let seeds = if judge.has_generator() {
            &FURTHER_SEEDS[..]
        } else {
            &[]
        };
        let mut suites = in_parallel(seeds, |&seed| judge.cases.make_suite(Some(seed)))?;
        suites.extend([judge.cases.default_suite()?.clone(), made.suite()]);
        let mut cases = Vec::from_iter(suites.iter().flat_map(|suite| suite.iter()));
        cases.sort_by_key(|case| case.input);
        cases.dedup_by_key(|case| case.input);
        fastrand::Rng::with_seed(0).shuffle(&mut cases);
        let mut bytes = 0;
        let cases = cases.into_iter().take_while(|case| {
            let fits = bytes < MAX_BYTES;
            bytes += case.input.len() + case.expected.len();
            fits
        });
        let cases = cases.map(|case| {
            let (input, encoded) = (case.input.to_vec(), case.expected.to_vec());
            let text = match &manifest.each_argument {
                Some(each) => each.join(&wire::decode_strings(case.expected)),
                None if *result == Type::Text => wire::decode_string(case.expected),
                None => String::new(),
            };
            let (program_input, expected) = match manifest.kind {
                Kind::Program => (
                    ProgramInput::decode(&input),
                    trimmed(rules.whitespace, text.as_bytes()),
                ),
                Kind::Function if is_printed => (ProgramInput::default(), text.into()),
                Kind::Function => (ProgramInput::default(), encoded.clone()),
            };
            RehearsalCase {
                input,
                program_input,
                expected,
                encoded,
            }
        });
        Ok(Self {
            judge,
            cases: cases.collect(),
            expectation,
            is_printed,
        })
    }

    /// The result that the case of this number expects, if one is known.
    pub fn expected(&self, case: usize) -> Option<Value> {
        self.judge
            .manifest()
            .decode_result(&self.cases.get(case)?.encoded)
    }

    /// Whether the challenge takes each of these results or outputs, for the case of that number.
    pub fn accepts(&self, results: &[(usize, &[u8])]) -> Result<Vec<bool>> {
        let ty = &self.judge.manifest().signature.result;
        let mut encodings = Vec::new();
        for (place, &(case, result)) in results.iter().enumerate() {
            let encoded = match self.expectation {
                _ if self.is_printed => {
                    let values = readings(ty, &String::from_utf8_lossy(result)).into_iter();
                    values.map(|value| wire::encode(&[value])).collect()
                }
                Expectation::CheckedOutput => vec![wire::encode_text(result)],
                _ => vec![result.to_vec()],
            };
            let case = self.cases.get(case).into_iter().cycle();
            encodings.extend(
                case.zip(encoded)
                    .map(|(case, actual)| (place, case, actual)),
            );
        }
        let answers = encodings.iter().map(|(_, case, actual)| Answer {
            input: &case.input,
            expected: &case.encoded,
            actual,
        });
        let mut verdicts = vec![false; results.len()];
        for ((place, ..), is_right) in encodings
            .iter()
            .zip(self.judge.checker.verdicts(&Vec::from_iter(answers))?)
        {
            verdicts[*place] |= is_right;
        }
        Ok(verdicts)
    }
}
