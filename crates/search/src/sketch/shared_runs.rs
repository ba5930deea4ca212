//! Remembers what the sketch does after each series of values, so that candidates which agree on the
//! values so far share one run. It is a tree with a row at each node, and a value on each edge.

use golf_source::Result;

use super::Sketch;
use super::lanes::{Choices, Lanes, Stack};
use super::portable::driver::Ending;
use super::portable::machine::{FAILED, Instruction};
use super::portable::words::mix;
use super::requests::{Asker, Probed, Probes, Row};

/// A larger tree would not stay in the processor's cache, and a run would then be as quick.
const SLOTS: usize = 1 << 17;
const MAX_EDGES: usize = SLOTS / 2;
const MAX_DEPTH: usize = 48;
/// How many runs must make the same mistake, whatever the later sites give, for a row to count as hopeless.
const GUESSES: i64 = 7;

/// Where an edge leads: to the node whose terms start there, or to one of these.
type Target = u32;
const FAILS: Target = u32::MAX;
/// It is dropped, but was not seen to fail.
const UNFINISHED: Target = u32::MAX - 1;
const HOPELESS: Target = u32::MAX - 2;
/// Only a run can tell.
const UNKNOWN: Target = u32::MAX - 3;
const EMPTY: Edge = Edge {
    value: 0,
    from: FAILS,
    to: UNKNOWN,
};

#[derive(Clone, Copy)]
struct Edge {
    value: i64,
    from: Target,
    to: Target,
}

struct Node {
    key: i64,
    /// The slot of the edge that leads here, and how many edges do.
    parent: usize,
    depth: usize,
}

/// Why candidates were dropped that might be right.
#[derive(Clone, Copy, Default)]
pub(super) struct Doubts {
    /// Some run reached a limit.
    pub(super) unfinished: bool,
    /// Some row seemed hopeless.
    pub(super) presumed: bool,
}

/// Candidates, each with the node that it has reached.
#[derive(Clone, Default)]
struct Queue {
    candidates: Vec<u32>,
    nodes: Vec<Target>,
}

pub(super) struct SharedRuns {
    root: Target,
    edges: Vec<Edge>,
    edge_count: usize,
    nodes: Vec<Node>,
    sites: Vec<u8>,
    /// Each node has `1 << stride` of them.
    terms: Vec<i64>,
    stride: u32,
    /// A few bits of the edges that have been missed once. Only one that is missed again is learnt.
    missed: Vec<u16>,
    /// The slots of the edges to be learnt.
    wanted: Vec<usize>,
    presumes: bool,
    /// One for each site, and a spare.
    queues: Vec<Queue>,
    spare: Queue,
    stack: Stack,
}

impl SharedRuns {
    /// With `presumes`, it drops the candidates that reach a row which seems hopeless.
    pub(super) fn new(asker: &mut Asker, presumes: bool) -> Result<Self> {
        let Sketch { sites, .. } = asker.sketch;
        let most_terms = sites.iter().map(|site| site.terms.len()).max().unwrap_or(0);
        let mut runs = Self {
            root: UNKNOWN,
            edges: vec![EMPTY; SLOTS],
            edge_count: 0,
            nodes: Vec::new(),
            sites: Vec::new(),
            terms: vec![0],
            stride: most_terms.next_power_of_two().ilog2(),
            missed: vec![0; SLOTS],
            wanted: Vec::new(),
            presumes,
            queues: vec![Queue::default(); sites.len()],
            spare: Queue::default(),
            stack: Stack::default(),
        };
        let mut start = Probes::default();
        start.push(&[]);
        for probed in asker.probe(&[], 0, &start)? {
            runs.root = runs.target(probed, 0, 0);
        }
        Ok(runs)
    }

    /// Leaves in `open` the candidates that only a run can settle, or that reach a site with no program.
    pub(super) fn walk(
        &mut self,
        programs: &[Vec<Instruction>],
        choices: &Choices,
        open: &mut Vec<u32>,
        doubts: &mut Doubts,
    ) {
        open.clear();
        let everyone = 0..choices.len as u32;
        match self.root {
            UNKNOWN => open.extend(everyone),
            UNFINISHED => doubts.unfinished = true,
            FAILS => {}
            root => {
                let queue = &mut self.queues[usize::from(self.sites[0])];
                queue.candidates.extend(everyone);
                queue.nodes.resize(choices.len, root);
            }
        }
        let (mut queue, mut stack) = (
            std::mem::take(&mut self.spare),
            std::mem::take(&mut self.stack),
        );
        while let Some(site) = self.queues.iter().position(|queue| !queue.nodes.is_empty()) {
            std::mem::swap(&mut queue, &mut self.queues[site]);
            if programs[site].is_empty() {
                open.extend_from_slice(&queue.candidates);
            } else {
                let lanes = Lanes {
                    choices,
                    candidates: &queue.candidates,
                    rows: &queue.nodes,
                    terms: &self.terms,
                };
                let values = stack.evaluate(&programs[site], &lanes);
                for ((&candidate, &node), &value) in
                    queue.candidates.iter().zip(&queue.nodes).zip(values)
                {
                    match self.follow(node, value) {
                        FAILS => {}
                        UNFINISHED => doubts.unfinished = true,
                        HOPELESS => doubts.presumed = true,
                        UNKNOWN => open.push(candidate),
                        next => {
                            let queue = &mut self.queues
                                [usize::from(self.sites[(next >> self.stride) as usize])];
                            queue.candidates.push(candidate);
                            queue.nodes.push(next);
                        }
                    }
                }
            }
            queue.candidates.clear();
            queue.nodes.clear();
        }
        (self.spare, self.stack) = (queue, stack);
    }

    #[inline]
    fn follow(&mut self, from: Target, value: i64) -> Target {
        if value == FAILED {
            return FAILS;
        }
        let hash = mix(from.into(), value) as u64;
        let first = (hash >> (64 - SLOTS.ilog2())) as usize;
        let mut slot = first;
        while self.edges[slot].from != EMPTY.from {
            let edge = &self.edges[slot];
            if (edge.from, edge.value) == (from, value) {
                return edge.to;
            }
            slot = (slot + 1) % SLOTS;
        }
        let mark = (hash >> 28) as u16;
        if self.edge_count < MAX_EDGES && std::mem::replace(&mut self.missed[first], mark) == mark {
            self.edges[slot] = Edge {
                value,
                from,
                to: UNKNOWN,
            };
            self.edge_count += 1;
            self.wanted.push(slot);
        }
        UNKNOWN
    }

    /// How many edges wait for [`Self::learn`].
    pub(super) fn wanted(&self) -> usize {
        self.wanted.len()
    }

    /// Finds where the edges lead that candidates have taken.
    pub(super) fn learn(&mut self, asker: &mut Asker) -> Result<()> {
        let (slots, mut probes) = (std::mem::take(&mut self.wanted), Probes::default());
        slots.iter().for_each(|&slot| probes.push(&self.path(slot)));
        let (mut suspects, mut guesses) = (Vec::new(), Probes::default());
        for (&slot, probed) in slots.iter().zip(asker.probe(&[], 0, &probes)?) {
            let parent = (self.edges[slot].from >> self.stride) as usize;
            let is_at_another_site = |row: &Row| row.site != usize::from(self.sites[parent]);
            if self.presumes && probed.row.as_ref().is_some_and(is_at_another_site) {
                suspects.push(slot);
                (1..=GUESSES).for_each(|seed| guesses.push_guessing(&self.path(slot), seed));
            }
            self.edges[slot].to = self.target(probed, slot, self.nodes[parent].depth + 1);
        }
        // In `a=?;b=?;print!("{a}")`, a wrong `a` shows only once `b` has been asked for.
        for (slot, runs) in suspects
            .into_iter()
            .zip(asker.probe(&[], 0, &guesses)?.chunks(GUESSES as usize))
        {
            if runs[0].outcome.mistake != 0 && runs.iter().all(|run| *run == runs[0]) {
                self.edges[slot].to = HOPELESS;
            }
        }
        Ok(())
    }

    /// The rows and values from the root to this edge.
    fn path(&self, mut slot: usize) -> Vec<i64> {
        let mut rows = Vec::new();
        loop {
            let Edge { value, from, .. } = self.edges[slot];
            let node = &self.nodes[(from >> self.stride) as usize];
            rows.extend([node.key, value]);
            if node.depth == 0 {
                return rows;
            }
            slot = node.parent;
        }
    }

    fn target(&mut self, probed: Probed, parent: usize, depth: usize) -> Target {
        let row = match (probed.row, probed.outcome.ending) {
            (Some(row), _) if depth < MAX_DEPTH => row,
            (_, Ending::Failed | Ending::Short) => return FAILS,
            (_, Ending::Unfinished) => return UNFINISHED,
            (_, Ending::Passed | Ending::NewRow) => return UNKNOWN,
        };
        let start = self.nodes.len() << self.stride;
        self.terms
            .resize((start + (1 << self.stride)).next_power_of_two(), 0);
        self.terms[start..][..row.terms.len()].copy_from_slice(&row.terms);
        self.nodes.push(Node {
            key: row.key(),
            parent,
            depth,
        });
        self.sites.push(row.site as u8);
        start as Target
    }
}
