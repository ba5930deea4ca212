//! The challenge's own `judge/check.rs` decides, and the expected result plays no part.

use std::sync::Arc;

use golf_source::Result;

use super::answer::{Answer, Checker, Difference};
use super::sameness::trimmed;
use crate::collection::manifest::Manifest;
use crate::collection::signature::Type;
use crate::collection::wire;
use crate::run::{Frames, Hook, Hooks, decode_objection};

#[derive(Debug)]
pub(super) struct ByHook {
    pub(super) manifest: Arc<Manifest>,
    pub(super) hooks: Arc<Hooks>,
}

impl Checker for ByHook {
    fn first_wrong(&self, answers: &[Answer]) -> Result<Option<(usize, Difference)>> {
        let requests: Frames = answers.iter().map(|answer| self.request(answer)).collect();
        let results = self.hooks.try_call(Hook::Check, &requests)?;
        let mut replies = results.values.iter().enumerate();
        let rejection =
            replies.find_map(|(position, reply)| Some((position, decode_objection(reply)?)));
        // A checker may well index by a wild result. It has already taken the reference's.
        let failure = results.failure.map(|failure| {
            (
                results.values.len(),
                format!("judge/check.rs failed on this result: {failure}"),
            )
        });
        Ok(rejection
            .or(failure)
            .map(|(position, why)| (position, Difference::Reason(why))))
    }

    fn verdicts(&self, answers: &[Answer]) -> Result<Vec<bool>> {
        let requests = Vec::from_iter(answers.iter().map(|answer| self.request(answer)));
        let replies = (self.hooks).survey(
            Hook::Check,
            &Vec::from_iter(requests.iter().map(Vec::as_slice)),
        )?;
        let is_taken =
            |reply: Option<Vec<u8>>| reply.is_some_and(|reply| decode_objection(&reply).is_none());
        Ok(replies.into_iter().map(is_taken).collect())
    }
}

impl ByHook {
    /// The arguments, then the result. A text is trimmed first, if the manifest says so.
    fn request(&self, answer: &Answer) -> Vec<u8> {
        let is_text = self.manifest.signature.result == Type::Text;
        match wire::decode_text(answer.actual).filter(|_| is_text) {
            Some(text) => {
                let text = trimmed(self.manifest.comparison.whitespace, text);
                [answer.input, &wire::encode_text(&text)].concat()
            }
            None => [answer.input, answer.actual].concat(),
        }
    }
}
