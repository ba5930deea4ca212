//! `challenge.toml`, checked and with its defaults filled in.

mod each_argument;
mod example;
mod format;
mod inputs;
mod parse;
mod problem;
mod settings;
mod tables;
mod unused;

use std::path::PathBuf;

pub(crate) use each_argument::EachArgument;
pub use example::Example;
pub use format::Record;
use golf_source::Error;
use golf_source::edition::Edition;
pub use inputs::Inputs;
pub(crate) use inputs::WholeDomain;
pub(super) use parse::read;
use problem::{ManifestProblem, Place};
pub(crate) use settings::{CompareRules, Limits, Strictness, Tolerance, Whitespace};
pub use settings::{Kind, Rounding};

use super::signature::Signature;
use super::{Input, ProgramInput, Rules, Value, wire};

#[derive(Clone, Debug)]
pub struct Manifest {
    pub path: PathBuf,
    /// The file's content, on which cached cases depend.
    pub(crate) text: String,
    pub title: String,
    pub link: Option<String>,
    pub kind: Kind,
    /// A program has [`Signature::program`].
    pub signature: Signature,
    pub rules: Rules,
    /// A solution must print its own source.
    #[doc(hidden)]
    pub is_quine: bool,
    /// The examples are all the cases that the challenge's own judge has.
    pub(crate) has_official_cases: bool,
    /// `judge/check.rs` decides whether a result is right.
    pub has_check_hook: bool,
    pub(crate) each_argument: Option<EachArgument>,
    pub(crate) reference: Option<String>,
    pub edition: Edition,
    pub optimize: bool,
    pub(crate) limits: Limits,
    pub(crate) comparison: CompareRules,
    pub inputs: Inputs,
    /// A closure that says whether an input is valid, as Rust code.
    pub(crate) valid: Option<String>,
    pub examples: Vec<Example>,
    pub records: Vec<Record>,
    unused_keys: Vec<ManifestProblem>,
}

impl Manifest {
    /// One for each key that has no effect.
    pub(super) fn warnings(&self) -> impl Iterator<Item = Error> {
        let unused = self.unused_keys.iter().cloned();
        unused.map(|problem| problem.in_file(&self.path, &self.text))
    }

    /// `None` if the solutions are whole programs.
    pub fn function_signature(&self) -> Option<&Signature> {
        (self.kind == Kind::Function).then_some(&self.signature)
    }

    /// Whether a result can be judged for an input that no example states.
    pub(crate) fn can_judge_any_input(&self) -> bool {
        self.reference.is_some() || self.has_check_hook
    }

    /// Whether a solution's stdin is part of its input.
    pub fn uses_stdin(&self) -> bool {
        let has_only_arguments = self.rules == Rules::CodeGolf || self.each_argument.is_some();
        self.kind == Kind::Program && !matches!(self.inputs, Inputs::None) && !has_only_arguments
    }

    /// The input of a solution that takes none.
    pub(crate) fn empty_input(&self) -> Vec<Value> {
        match self.kind {
            Kind::Function => Vec::new(),
            Kind::Program => ProgramInput::default().into_values(),
        }
    }

    pub(crate) fn decode_arguments(&self, input: &[u8]) -> Vec<Value> {
        wire::decode_all(&self.signature.parameters, input).unwrap_or_default()
    }

    pub fn decode_input(&self, input: &[u8]) -> Input {
        match self.kind {
            Kind::Function => Input::Call(self.decode_arguments(input)),
            Kind::Program => Input::Program(ProgramInput::decode(input)),
        }
    }

    /// `None` if the bytes are garbled.
    pub(crate) fn decode_result(&self, result: &[u8]) -> Option<Value> {
        wire::decode(&self.signature.result, result)
    }

    /// Why the manifest rules out this encoded input, if it does.
    pub(crate) fn objection(&self, input: &[u8]) -> Option<String> {
        match &self.inputs {
            Inputs::Domain(domain) => domain.objection(&self.decode_arguments(input)),
            Inputs::None if input != wire::encode(&self.empty_input()) => {
                Some("the manifest says `no-input`".into())
            }
            _ => self.program_objection(input),
        }
    }

    /// Why no program can be started on this encoded input, if the solutions are programs.
    pub(crate) fn program_objection(&self, input: &[u8]) -> Option<String> {
        let input = (self.kind == Kind::Program).then(|| ProgramInput::decode(input))?;
        if self.rules == Rules::CodeGolf && !input.stdin.is_empty() {
            return Some("code.golf gives a program arguments, and no stdin".into());
        }
        input.objection()
    }

    /// An error that points at a key.
    pub(crate) fn blame_key(&self, key: &'static str, message: String) -> Error {
        ManifestProblem::at_key(key, message).in_file(&self.path, &self.text)
    }

    /// An error that points at `example`.
    pub(crate) fn blame(&self, example: &Example, message: String) -> Error {
        ManifestProblem::new(Place::Bytes(example.place.clone()), message)
            .in_file(&self.path, &self.text)
    }
}
