//! On code.golf, output that is only whitespace never passes, whatever was expected.

use std::sync::Arc;

use golf_source::Result;

use super::answer::{Answer, Checker, Difference};
use crate::collection::wire;

/// Adds that rule to another checker.
#[derive(Debug)]
pub(super) struct NotBlank(pub(super) Arc<dyn Checker>);

impl Checker for NotBlank {
    fn first_wrong(&self, answers: &[Answer]) -> Result<Option<(usize, Difference)>> {
        let Some(blank) = answers.iter().position(is_blank) else {
            return self.0.first_wrong(answers);
        };
        let reason = Difference::Reason("on code.golf, blank output never passes".into());
        Ok(self
            .0
            .first_wrong(&answers[..=blank])?
            .or(Some((blank, reason))))
    }

    fn verdicts(&self, answers: &[Answer]) -> Result<Vec<bool>> {
        let verdicts = self.0.verdicts(answers)?.into_iter().zip(answers);
        Ok(Vec::from_iter(
            verdicts.map(|(is_right, answer)| is_right && !is_blank(answer)),
        ))
    }
}

fn is_blank(answer: &Answer) -> bool {
    wire::decode_string(answer.actual).trim().is_empty()
}
