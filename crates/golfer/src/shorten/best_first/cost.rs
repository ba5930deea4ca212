//! The order of the work. A cost is roughly the logarithm of the odds against its leading to a saving,
//! so one more means nearly three times less likely.

use super::{Node, Proposal, ProposalKind};

/// How many bytes behind the leader a version must be, to cost one more.
const BYTES_BEHIND: f64 = 4.0;
/// The same for the bytes that a detour has yet to win back.
const BYTES_OWED: f64 = 12.0;
/// For a step that saves nothing and only moves code about. One that rewrites more opens more ways on.
const DETOUR: f64 = 3.6;
const REWRITING: f64 = 0.7;
const LEAST_DETOUR: f64 = 1.0;
/// How much of a detour's cost still counts: while it goes on, and once a step would end it.
const GOING_ON: f64 = 0.8;
const ENDING: f64 = 0.2;
const DEFERRED: f64 = 2.5;
/// For a version that has passed, and is neither the shortest nor on a detour.
const RUNNER_UP: f64 = 3.0;
/// For a search's result, which is worth following up whatever its length.
const FOUND: f64 = 0.5;
/// Work that costs this much more than the leader's own is never done.
pub(super) const REACH: f64 = 9.0;

/// What all the work on a line with this floor costs at least.
pub(super) fn of_floor(floor: usize) -> f64 {
    floor as f64 / BYTES_BEHIND
}

/// What a step adds to the cost of a detour.
pub(super) fn of_step(proposal: &Proposal) -> f64 {
    match proposal.saved() {
        1.. => 0.0,
        _ if proposal.kind == ProposalKind::Found => FOUND,
        _ => {
            let rewritten: usize = proposal.edits.iter().map(|edit| edit.rewritten).sum();
            (DETOUR - REWRITING * (rewritten as f64).ln_1p()).max(LEAST_DETOUR)
        }
    }
}

/// Of listing the node's edits.
pub(super) fn of_expanding(node: &Node, leader: &Node) -> f64 {
    of_floor(node.floor)
        + match node.detour {
            _ if node.score < leader.score && !node.is_finished => f64::NEG_INFINITY,
            0.0 if node.is_finished => FOUND,
            0.0 => RUNNER_UP,
            detour => GOING_ON * (detour + owed(node.score, node)),
        }
}

/// Of judging it, if it has these odds.
pub(super) fn of_judging(proposal: &Proposal, odds: f64) -> f64 {
    let (from, saved) = (&proposal.from, proposal.saved());
    let score = from.score.saturating_add_signed(-saved);
    let so_far = from.detour * if score < from.floor { ENDING } else { GOING_ON };
    let single = so_far + of_step(proposal) + owed(score, from) - (odds * saved.max(1) as f64).ln();
    of_floor(from.floor)
        + match proposal.kind {
            ProposalKind::Single => single,
            ProposalKind::Deferred => single.max(0.0) + DEFERRED,
            ProposalKind::Bundle | ProposalKind::Fallback => single.min(so_far),
            ProposalKind::Found => single.min(FOUND),
        }
}

fn owed(score: usize, node: &Node) -> f64 {
    score.saturating_sub(node.floor) as f64 / BYTES_OWED
}
