//! One best-first search over a draft's versions.
//!
//! A version that has passed is a [`Node`]. *Expanding* it lists its edits as [`Proposal`]s, and judging those
//! makes more nodes. Both kinds of work wait in one queue, in the order that [`cost`] gives.

mod cost;
mod expand;
mod queue;
mod vouch;

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;
use std::sync::Arc;

use golf_judge::{Patience, Screened};
use golf_source::Result;
use queue::Queue;
use vouch::Vouched;

use super::edit::{Edit, EditKey, apply};
use super::history::{History, Outcome};
use super::repair;
use super::searches::Searches;
use super::trials::Trials;
use super::types::Types;
use super::version::{Results, Version};

/// Starting rustc costs about as much as this many versions, so no batch is smaller. Each batch that
/// saves nothing doubles it.
const LEAST_BATCH: usize = 28;
/// A finished version that is this many bytes below the leader's score has gained more than its packing, and leads.
const LEAD: usize = 10;
/// A borrow is checked only once the types are right.
const MAX_REPAIRS: u8 = 2;

#[derive(Clone)]
struct Node {
    version: Version,
    /// Its length once the finishing rules have done what they are likely to.
    score: usize,
    /// The least score of it and its ancestors.
    floor: usize,
    /// The cost of the steps that have saved nothing since the one that reached that floor.
    detour: f64,
    /// A finishing rule has packed it. It can be the result, but does not lead the search.
    is_finished: bool,
    types: Arc<Types>,
}

#[derive(Clone)]
struct Proposal {
    from: Arc<Node>,
    edits: Vec<Edit>,
    kind: ProposalKind,
    /// What the edits make. It takes time to write, so that waits until the proposal is due.
    version: Option<Version>,
    repairs: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum ProposalKind {
    Single,
    /// Several edits, each of which is expected to pass.
    Bundle,
    /// The first few of a bundle.
    Fallback,
    /// One edit of a bundle, alone, or other work that is likely to prove needless.
    Deferred,
    /// A search's result.
    Found,
}

enum Work {
    Expand(Node),
    Judge(Proposal),
}

pub(super) struct BestFirst<'w, 'a> {
    pub(super) trials: &'w mut Trials<'a>,
    searches: &'w mut Searches,
    queue: Queue<Work>,
    history: History,
    /// Digests of the versions that have been judged.
    judged: HashSet<u64>,
    /// An edit is tried on just one node: of those that offer it and are on no detour, the lowest.
    owners: HashMap<EditKey, Arc<Node>>,
    /// The node with the least score.
    leader: Arc<Node>,
    vouched: Vouched,
    /// How many batches in a row have held nothing that beats the leader.
    idle_batches: u32,
    /// It gains each leader, and each version that is the shortest when it passes.
    pub(super) results: &'w mut Results,
}

impl<'w, 'a> BestFirst<'w, 'a> {
    /// `start` must pass.
    pub(super) fn new(
        trials: &'w mut Trials<'a>,
        searches: &'w mut Searches,
        results: &'w mut Results,
        start: Version,
    ) -> Self {
        let node = Node {
            score: start.bytes(),
            floor: usize::MAX,
            version: start.clone(),
            detour: 0.0,
            is_finished: false,
            types: Arc::default(),
        };
        let mut search = Self {
            trials,
            searches,
            queue: Queue::default(),
            history: History::default(),
            judged: HashSet::new(),
            owners: HashMap::new(),
            leader: Arc::new(node.clone()),
            vouched: Vouched::new(node.clone()),
            idle_batches: 0,
            results,
        };
        search.start_from(node);
        search
    }

    /// Forgets all but the [`History`].
    fn start_from(&mut self, node: Node) {
        (self.queue, self.judged, self.owners) = Default::default();
        self.judged.insert(digest(&self.judged, &node.version));
        self.leader = Arc::new(Node {
            score: usize::MAX,
            ..node.clone()
        });
        self.queue.push(
            f64::NEG_INFINITY,
            Work::Expand(Node {
                floor: usize::MAX,
                ..node
            }),
        );
    }

    /// Judges one batch, or makes one search. Returns whether there was anything to do.
    pub(super) fn step(&mut self) -> Result<bool> {
        // The parser keeps every text that it has seen until it is told otherwise.
        proc_macro2::extra::invalidate_current_thread_spans();
        if self
            .searches
            .is_due(self.trials, self.leader.score, self.idle_batches)
        {
            self.search()?;
            return Ok(true);
        }
        let batch = self.next_batch()?;
        if batch.is_empty() {
            self.idle_batches = u32::MAX;
            return Ok(self
                .searches
                .is_due(self.trials, self.leader.score, self.idle_batches));
        }
        self.idle_batches = self.idle_batches.saturating_add(1);
        self.judge(batch)?;
        Ok(true)
    }

    /// The cheapest proposals: all that are expected to save a byte on the leader, and more if those are few.
    /// Nodes are expanded as they come up.
    fn next_batch(&mut self) -> Result<Vec<Proposal>> {
        let mut batch = Vec::new();
        while batch.len() < self.trials.batch_size() {
            let is_small = batch.len() < LEAST_BATCH << self.idle_batches.min(4);
            let limit =
                cost::of_floor(self.leader.score) + if is_small { cost::REACH } else { 0.0 };
            let mut queue = std::mem::take(&mut self.queue);
            let next = queue.pop(limit, |work| self.reassess(work));
            self.queue = queue;
            match next {
                None => break,
                Some(Work::Expand(node)) => self.expand(node)?,
                Some(Work::Judge(proposal)) => {
                    if let Some(version) = &proposal.version {
                        self.judged.insert(digest(&self.judged, version));
                    }
                    batch.push(proposal);
                }
            }
        }
        Ok(batch)
    }

    fn reassess(&self, work: &mut Work) -> Option<f64> {
        let proposal = match work {
            Work::Expand(node) => return Some(cost::of_expanding(node, &self.leader)),
            Work::Judge(proposal) if self.is_superseded(proposal) => return None,
            Work::Judge(proposal) => proposal,
        };
        if proposal.version.is_none() {
            let before = &proposal.from.version;
            let text = apply(before.text(), &proposal.edits, self.trials.edition())?;
            proposal.version = Some(before.then(proposal.edits.clone(), &text));
        }
        let is_new = !self
            .judged
            .contains(&digest(&self.judged, proposal.version.as_ref()?));
        is_new.then(|| self.cost(proposal))
    }

    fn is_superseded(&self, proposal: &Proposal) -> bool {
        let (ProposalKind::Single | ProposalKind::Deferred, [edit]) =
            (proposal.kind, &proposal.edits[..])
        else {
            return false;
        };
        let goes_on_finishing = proposal.from.is_finished
            && edit.rule.is_finishing
            && proposal.from.floor <= self.leader.score;
        let owner = self.owners.get(&edit.key).filter(|_| !goes_on_finishing);
        owner.is_some_and(|owner| !Arc::ptr_eq(owner, &proposal.from))
    }

    fn cost(&self, proposal: &Proposal) -> f64 {
        let odds = proposal.edits.iter().map(|edit| self.history.odds(edit));
        cost::of_judging(proposal, odds.fold(1.0, f64::min))
    }

    fn propose(&mut self, proposal: Proposal) {
        if !proposal.edits.is_empty() && !self.is_superseded(&proposal) {
            self.queue.push(self.cost(&proposal), Work::Judge(proposal));
        }
    }

    fn judge(&mut self, batch: Vec<Proposal>) -> Result<()> {
        let versions = Vec::from_iter(batch.iter().filter_map(|proposal| proposal.version.clone()));
        let are_found = batch
            .iter()
            .all(|proposal| proposal.kind == ProposalKind::Found);
        let verdicts = self.trials.screen(
            &versions,
            if are_found {
                Patience::Long
            } else {
                Patience::Usual
            },
        )?;
        for ((proposal, version), verdict) in batch.into_iter().zip(versions).zip(verdicts) {
            let outcome = match verdict {
                Screened::Passed => {
                    self.add_node(&proposal, version);
                    [Outcome::Passed, Outcome::Repaired][usize::from(proposal.repairs > 0)]
                }
                _ if proposal.kind == ProposalKind::Fallback => continue,
                _ if proposal.edits.len() > 1 => {
                    let halves = proposal.edits.chunks(proposal.edits.len().div_ceil(2));
                    halves.for_each(|half| {
                        self.propose(Proposal::new(&proposal.from, half, proposal.kind))
                    });
                    continue;
                }
                Screened::NotBuilt(errors)
                    if self.propose_repair(&proposal, &version, &errors).is_some() =>
                {
                    continue;
                }
                _ => Outcome::Failed,
            };
            proposal
                .edits
                .iter()
                .for_each(|edit| self.history.record(edit, outcome));
        }
        Ok(())
    }

    fn propose_repair(
        &mut self,
        proposal: &Proposal,
        broken: &Version,
        errors: &[golf_judge::run::Diagnostic],
    ) -> Option<()> {
        let draft = self
            .trials
            .draft(broken)
            .filter(|_| proposal.repairs < MAX_REPAIRS)?;
        let repair = draft.edit(proposal.edits[0].rule, repair::changes(&draft, errors));
        let text = apply(draft.text, [&repair], draft.edition)?;
        let version = broken.origin()?.0.then(proposal.edits.clone(), &text);
        (!self.judged.contains(&digest(&self.judged, &version))).then(|| {
            self.propose(Proposal {
                version: Some(version),
                repairs: proposal.repairs + 1,
                ..proposal.clone()
            })
        })
    }

    /// Its score is a first guess, until it is expanded.
    fn add_node(&mut self, proposal: &Proposal, version: Version) {
        if version.bytes() < self.results.shortest().bytes() {
            self.results.add(version.clone());
        }
        let (from, is_finishing) = (
            &proposal.from,
            proposal.edits.iter().any(|edit| edit.rule.is_finishing),
        );
        let score = match is_finishing {
            true => version.bytes().min(from.score),
            false => from.score.saturating_add_signed(-proposal.saved()),
        };
        let is_finished = (from.is_finished || is_finishing) && score + LEAD > self.leader.score;
        if score < self.leader.score && !is_finished {
            self.idle_batches = 0;
        }
        let node = Node {
            version,
            score,
            floor: from.floor,
            detour: if score < from.floor {
                0.0
            } else {
                from.detour + cost::of_step(proposal)
            },
            is_finished,
            types: from.types.clone(),
        };
        // Of the versions that beat the leader, the shortest goes first.
        let first_guess = cost::of_floor(score.min(node.floor)) - cost::REACH;
        self.queue.push(first_guess, Work::Expand(node));
    }

    /// The results are judged at once and apart, as they may be slower than the draft.
    fn search(&mut self) -> Result<()> {
        let (leader, shortest) = (self.leader.clone(), self.results.shortest().bytes());
        let found = self.searches.run(
            self.trials,
            &leader.version,
            &leader.types,
            [leader.score, shortest],
        )?;
        let mut batch = Vec::new();
        for version in found {
            if let Some((_, edits)) = version.origin()
                && self.judged.insert(digest(&self.judged, &version))
            {
                let proposal = Proposal::new(&leader, edits, ProposalKind::Found);
                batch.push(Proposal {
                    version: Some(version.clone()),
                    ..proposal
                });
            }
        }
        self.judge(batch)
    }
}

impl Proposal {
    /// Until it is written, this is an estimate.
    fn saved(&self) -> isize {
        match &self.version {
            Some(version) => self.from.version.bytes() as isize - version.bytes() as isize,
            None => self.edits.iter().map(|edit| edit.saved).sum(),
        }
    }

    fn new(from: &Arc<Node>, edits: &[Edit], kind: ProposalKind) -> Self {
        Self {
            from: from.clone(),
            edits: edits.to_vec(),
            kind,
            version: None,
            repairs: 0,
        }
    }
}

fn digest(set: &HashSet<u64>, version: &Version) -> u64 {
    set.hasher()
        .hash_one((version.text(), version.source().signature_text()))
}
