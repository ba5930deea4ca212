//! Where the cases beyond the examples come from.

use std::collections::HashSet;

use super::Manifest;
use super::each_argument::ArgumentDomain;
use super::format::{File, Generator};
use super::problem::ManifestProblem;
use super::settings::Kind;
use crate::collection::domain::{Domain, MAX_CASES};
use crate::collection::signature::{Signature, Type};
use crate::collection::{ProgramInput, Value, wire};

#[derive(Clone, Debug)]
pub enum Inputs {
    ExamplesOnly,
    /// There is no input, so one run is all that there is to try.
    None,
    Domain(WholeDomain),
    Generator {
        seed: u64,
        count: usize,
    },
}

/// Every valid input.
#[derive(Clone, Debug)]
pub enum WholeDomain {
    Parameters(Domain),
    EachArgument(ArgumentDomain),
}

impl Inputs {
    pub(super) fn new(
        file: &File,
        kind: Kind,
        signature: &Signature,
    ) -> Result<Self, ManifestProblem> {
        if kind == Kind::Program && (file.no_input || file.quine) {
            let makes_input = file.domain.is_some() || file.generator.is_some();
            if makes_input || file.each_argument.is_some() {
                let key = if file.quine { "quine" } else { "no-input" };
                return Err(ManifestProblem::at_key(
                    key,
                    format!(
                        "`{key}` leaves no room for a `domain`, a [generator] or `each-argument`; remove one"
                    ),
                ));
            }
            return Ok(Self::None);
        }
        match (&file.domain, &file.generator) {
            (None, None) if signature.parameters.is_empty() => Ok(Self::None),
            (None, None) => Ok(Self::ExamplesOnly),
            (Some(entries), None) => {
                let domain = match (kind, file.each_argument) {
                    (Kind::Program, Some(_)) => {
                        ArgumentDomain::parse(entries).map(WholeDomain::EachArgument)
                    }
                    _ => Domain::parse(entries, &signature.parameters).map(WholeDomain::Parameters),
                };
                let problem = |why| ManifestProblem::at_key("domain", format!("`domain`: {why}"));
                domain.map(Self::Domain).map_err(problem)
            }
            (None, &Some(Generator { seed, count })) => match count {
                1..=MAX_CASES => Ok(Self::Generator { seed, count }),
                _ => Err(ManifestProblem::at_key(
                    "generator",
                    format!("set `count` from 1 to {MAX_CASES}"),
                )),
            },
            (Some(_), Some(_)) => Err(ManifestProblem::at_key(
                "domain",
                "keep either `domain` or [generator], not both",
            )),
        }
    }
}

impl WholeDomain {
    /// Every value of the parameters' types, unless they have too many.
    pub(crate) fn of_types(signature: &Signature) -> Option<Self> {
        Domain::of_type(&Type::Tuple(signature.parameters.clone())).map(Self::Parameters)
    }

    pub(crate) fn inputs(&self) -> Box<dyn Iterator<Item = Vec<Value>> + '_> {
        match self {
            Self::Parameters(domain) => Box::new(domain.inputs()),
            Self::EachArgument(domain) => Box::new(domain.inputs()),
        }
    }

    /// Its members that are none of the manifest's examples, encoded.
    pub(crate) fn beyond_examples(&self, manifest: &Manifest) -> impl Iterator<Item = Vec<u8>> {
        let examples = manifest.examples.iter();
        let known = HashSet::<_>::from_iter(examples.map(|example| wire::encode(&example.input)));
        let members = self.inputs().map(|input| wire::encode(&input));
        members.filter(move |input| !known.contains(input))
    }

    /// Why this input is outside the domain, if it is.
    pub(super) fn objection(&self, input: &[Value]) -> Option<String> {
        match self {
            Self::Parameters(domain) => domain.objection(input),
            Self::EachArgument(domain) => domain.objection(&ProgramInput::from_values(input).args),
        }
    }
}
