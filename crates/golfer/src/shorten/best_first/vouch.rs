//! A batch is tried on a sample of the cases. This tries the leaders on the rest, as often as time allows.

use std::time::{Duration, Instant};

use golf_judge::{Patience, Screened};
use golf_source::Result;

use super::{BestFirst, Node};
use crate::evidence::EvidenceLevel;

/// While no step is a guess, the work between two trials takes this many times as long as one.
const WORK_PER_TRIAL: u32 = 8;

/// The last node that has passed every case.
pub(super) struct Vouched {
    node: Node,
    at: Instant,
    trial_time: Duration,
    /// A later one has led without such a trial.
    is_overtaken: bool,
}

impl Vouched {
    pub(super) fn new(node: Node) -> Self {
        Self {
            node,
            at: Instant::now(),
            trial_time: Duration::from_millis(250),
            is_overtaken: false,
        }
    }
}

impl BestFirst<'_, '_> {
    /// Whether `node` may lead. If it fails by a fault that the leader shares, the search goes back.
    pub(super) fn vouch_for(&mut self, node: &Node) -> Result<bool> {
        let edits = node.version.origin().map_or(&[][..], |(_, edits)| edits);
        let is_guess = edits
            .iter()
            .any(|edit| edit.rule.chance.needs() > EvidenceLevel::Examples);
        if !is_guess && self.vouched.at.elapsed() < self.vouched.trial_time * WORK_PER_TRIAL {
            self.vouched.is_overtaken = true;
            return Ok(true);
        }
        let start = Instant::now();
        if self.trials.passes_in_full(&node.version)? {
            self.vouched = Vouched {
                trial_time: start.elapsed(),
                ..Vouched::new(node.clone())
            };
            return Ok(true);
        }
        self.results.remove(&node.version);
        // The case that it failed on is in the sample now.
        let leader = [self.leader.version.clone()];
        if self.vouched.is_overtaken
            && self.trials.screen(&leader, Patience::Long)? != [Screened::Passed]
        {
            self.trials.drop_failing(self.results)?;
            self.vouched.is_overtaken = false;
            self.start_from(self.vouched.node.clone());
        }
        Ok(false)
    }
}
