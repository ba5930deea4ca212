//! Which inputs are valid, and the valid ones that a domain or a generator supplies.

use std::sync::Arc;

use golf_source::{Error, Result};

use crate::Value;
use crate::collection::manifest::{Inputs, Manifest, WholeDomain};
use crate::collection::wire;
use crate::run::{Frames, Hook, Hooks, decode_objection};

#[derive(Debug)]
pub(in crate::judge) struct InputRules {
    pub(super) manifest: Arc<Manifest>,
    pub(super) hooks: Arc<Hooks>,
}

impl InputRules {
    /// For each input, why it is invalid, if it is.
    pub(in crate::judge) fn objections(&self, inputs: &Frames) -> Result<Vec<Option<String>>> {
        let mut objections = Vec::from_iter(inputs.iter().map(|x| self.manifest.objection(x)));
        // The hook may count on what the manifest has already ruled out.
        let remaining = inputs
            .iter()
            .zip(&objections)
            .filter(|(_, why)| why.is_none());
        let by_hook = self.objections_by_hook(&remaining.map(|(input, _)| input).collect())?;
        let open = objections.iter_mut().filter(|why| why.is_none());
        open.zip(by_hook).for_each(|(open, why)| *open = why);
        Ok(objections)
    }

    /// Those of `inputs` that are valid.
    pub(super) fn valid(&self, inputs: &Frames) -> Result<Frames> {
        Ok(without_objection(inputs, self.objections(inputs)?))
    }

    /// Every member of the domain that the hook accepts.
    pub(super) fn whole_domain(&self, domain: &WholeDomain) -> Result<Frames> {
        let members: Frames = domain.inputs().map(|input| wire::encode(&input)).collect();
        let impossible = |input| self.manifest.program_objection(input);
        if let Some(why) = members.iter().find_map(impossible) {
            return Err(Error::file(&self.manifest.path, format!("`domain`: {why}")));
        }
        let valid = without_objection(&members, self.objections_by_hook(&members)?);
        if valid.is_empty() {
            let problem = "it rejects every input of the `domain`; loosen it";
            return Err(self.hooks.blame(Hook::Validate, problem));
        }
        Ok(valid)
    }

    /// Whether the examples are all the valid inputs: of the domain, or else of the parameters' types.
    pub(super) fn examples_are_all(&self) -> bool {
        let of_types = WholeDomain::of_types(&self.manifest.signature);
        let ((Inputs::Domain(domain), _) | (_, Some(domain))) = (&self.manifest.inputs, &of_types)
        else {
            return false;
        };
        let (mut others, mut count) = (domain.beyond_examples(&self.manifest).peekable(), 1);
        while others.peek().is_some() {
            // A valid one usually comes early, and each call of the hook starts a process.
            count *= 16;
            let some = others.by_ref().take(count).collect();
            if !self.valid(&some).is_ok_and(|valid| valid.is_empty()) {
                return false;
            }
        }
        true
    }

    /// What the generator makes of `seed`. It is an error if any of that is invalid.
    pub(super) fn generate(&self, seed: u64, count: usize) -> Result<Frames> {
        let blame = |problem: &str| self.hooks.blame(Hook::Generate, problem);
        if !self.hooks.has(Hook::Generate) {
            return Err(blame(
                "the manifest has a [generator], but this file is missing; write it, \
                 with `pub fn generate(rng: &mut crate::Rng, count: usize) -> Vec<…>`",
            ));
        }
        let request = wire::encode(&[Value::Unsigned(seed.into()), Value::Unsigned(count as u128)]);
        let reply = self
            .hooks
            .call(Hook::Generate, &Frames::from_iter([request]))?;
        let inputs = Frames::parse(reply.get(0).to_vec()).unwrap_or_default();
        if inputs.is_empty() {
            return Err(blame("it returned no inputs; return `count` of them"));
        }
        for (input, objection) in inputs.iter().zip(self.objections(&inputs)?) {
            if let Some(why) = objection {
                let input = self.manifest.decode_input(input).abridged();
                return Err(blame(&format!(
                    "with seed {seed} it made {input}, which is invalid: {why}; fix it or validate.rs"
                )));
            }
        }
        Ok(inputs)
    }

    fn objections_by_hook(&self, inputs: &Frames) -> Result<Vec<Option<String>>> {
        if !self.hooks.has(Hook::Validate) {
            return Ok(vec![None; inputs.len()]);
        }
        let replies = self.hooks.call(Hook::Validate, inputs)?;
        Ok(replies.iter().map(decode_objection).collect())
    }
}

fn without_objection(inputs: &Frames, objections: Vec<Option<String>>) -> Frames {
    let valid = inputs
        .iter()
        .zip(objections)
        .filter(|(_, why)| why.is_none());
    valid.map(|(input, _)| input).collect()
}
