//! Turns a node's edits into proposals.

use std::cmp::Reverse;
use std::sync::Arc;

use golf_source::Result;

use super::{BestFirst, Node, Proposal, ProposalKind};
use crate::shorten::edit::{Draft, Edit};
use crate::shorten::types::Types;

/// Edits with at least these odds are made together, unjudged: the usual ones, and the finishing ones.
const BUNDLE_ODDS: f64 = 0.85;
const FINISHING_ODDS: f64 = 0.6;
const MAX_FALLBACKS: usize = 6;

impl BestFirst<'_, '_> {
    pub(super) fn expand(&mut self, mut node: Node) -> Result<()> {
        let version = node.version.clone();
        let Some(mut draft) = self.trials.draft(&version) else {
            return Ok(());
        };
        let may_lead = !node.is_finished && node.score < self.leader.score;
        if may_lead {
            if !self.vouch_for(&node)? {
                return Ok(());
            }
            node.types = Types::probe(self.trials.judge, version.source(), &draft)?.into();
        }
        draft.types = node.types.clone();
        let edits = self.trials.proposals(&draft);
        let (finishing, saved) = self.bundle(&draft, &edits, true);
        let (bundle, _) = self.bundle(&draft, &edits, false);

        node.score = version.bytes().saturating_sub(saved);
        let has_advanced = node.score < node.floor;
        if has_advanced {
            (node.floor, node.detour) = (node.score, 0.0);
        }
        let node = Arc::new(node);
        if may_lead && node.score < self.leader.score {
            (self.leader, self.idle_batches) = (node.clone(), 0);
            self.results.add(version.clone());
        }
        for edit in &edits {
            if has_advanced && !node.is_finished {
                let owner = self.owners.entry(edit.key).or_insert_with(|| node.clone());
                if node.floor < owner.floor {
                    *owner = node.clone();
                }
            }
            let is_bundled = (finishing.iter().chain(&bundle)).any(|other| other.key == edit.key);
            let kind = if is_bundled || node.is_finished && !edit.rule.is_finishing {
                ProposalKind::Deferred
            } else {
                ProposalKind::Single
            };
            self.propose(Proposal::new(&node, std::slice::from_ref(edit), kind));
        }
        self.propose(Proposal::new(&node, &bundle, ProposalKind::Bundle));
        if node.score <= self.leader.score {
            self.propose(Proposal::new(&node, &finishing, ProposalKind::Bundle));
        }
        // Edits that pass apart may fail together. A round takes longer than a few more versions, so
        // the leader's batch has what it would fall back on.
        if Arc::ptr_eq(&node, &self.leader) {
            for length in (2..bundle.len()).step_by(bundle.len() / MAX_FALLBACKS + 1) {
                self.propose(Proposal::new(
                    &node,
                    &bundle[..length],
                    ProposalKind::Fallback,
                ));
            }
        }
        Ok(())
    }

    /// The finishing edits, or the others, that are expected to pass and to save bytes, and about how many
    /// they save. Of those that overlap, it takes the one that saves most. The likeliest come first.
    fn bundle(&self, draft: &Draft, edits: &[Edit], are_finishing: bool) -> (Vec<Edit>, usize) {
        let least_odds = if are_finishing {
            FINISHING_ODDS
        } else {
            BUNDLE_ODDS
        };
        let is_expected = |edit: &&Edit| {
            edit.rule.is_finishing == are_finishing
                && edit.saved > 0
                && self.history.odds(edit) >= least_odds
        };
        let mut expected = Vec::from_iter(
            edits
                .iter()
                .filter(is_expected)
                .map(|edit| (draft.saved_by(edit), edit)),
        );
        expected.sort_by_key(|&(saved, _)| Reverse(saved));
        let (mut bundle, mut total) = (Vec::<Edit>::new(), 0);
        for (saved, edit) in expected {
            if saved > 0 && !bundle.iter().any(|other| other.overlaps(edit)) {
                bundle.push(edit.clone());
                total += saved;
            }
        }
        bundle.sort_by(|a, b| self.history.odds(b).total_cmp(&self.history.odds(a)));
        (bundle, total)
    }
}
