//! Remembers what the sketch does after each series of values, so that candidates which agree on the
//! values so far share one run. It is a tree with a row at each node, and a value on each edge.

use std::ops::Range;

use golf_source::Result;

use super::lanes::{Choices, Column, WIDTH, evaluate, fill, is_uniform, lanes_where, room};
use super::portable::driver::Ending;
use super::portable::machine::Instruction;
use super::portable::words::mix;
use super::requests::{Asker, Probed, Probes};

/// A larger tree would not stay in the processor's cache, and a run would then be as quick.
const SLOTS: usize = 1 << 16;
const MAX_EDGES: usize = SLOTS / 2;
/// A probe takes as long as its path is.
const MAX_DEPTH: usize = 2048;
/// This many candidates on one new edge wait for it to be learnt, as that is quicker than their runs.
const CROWD: usize = 8;

/// Where an edge leads: to the node of this number, or to one of these ends.
type Target = u32;
const FAILS: Target = u32::MAX;
/// It reached a limit, so it is dropped but was not seen to fail.
const UNFINISHED: Target = u32::MAX - 1;
/// Only a run can tell.
const UNKNOWN: Target = u32::MAX - 2;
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
    site: usize,
    /// The slot of the edge that leads here, and how many edges do.
    parent: usize,
    depth: usize,
}

pub(super) struct SharedRuns {
    root: Target,
    edges: Box<[Edge; SLOTS]>,
    edge_count: usize,
    nodes: Vec<Node>,
    /// For each term, its value at each node.
    terms: Vec<Vec<i64>>,
    /// A few bits of the edges that have been missed once. Only one that is missed again is learnt.
    missed: Vec<u16>,
    /// The slots of the edges to be learnt.
    wanted: Vec<usize>,
}

impl SharedRuns {
    pub(super) fn new(asker: &mut Asker) -> Result<Self> {
        let most_terms = asker.sketch.sites.iter().map(|site| site.terms.len()).max();
        let mut runs = Self {
            root: UNKNOWN,
            edges: vec![EMPTY; SLOTS]
                .try_into()
                .ok()
                .expect("it has that length"),
            edge_count: 0,
            nodes: Vec::new(),
            terms: vec![Vec::new(); most_terms.unwrap_or(0)],
            missed: vec![0; SLOTS],
            wanted: Vec::new(),
        };
        runs.root = runs.target(asker.probe_with(&[])?, 0, 0);
        Ok(runs)
    }

    /// Moves to `open` the candidates that only a run can settle, or that reach a site with no program.
    /// Returns whether any of the others was unfinished.
    pub(super) fn walk(
        &mut self,
        programs: &[Vec<Instruction>],
        leaves: &[Range<i64>],
        choices: &mut Choices,
        open: &mut Choices,
        columns: &mut Vec<Column>,
        asker: &mut Asker,
    ) -> Result<bool> {
        let (mut at, mut kept, mut has_unfinished) = ([self.root; WIDTH], [0; WIDTH], false);
        open.clear(choices.leaves);
        loop {
            // The candidates move in step, so one that is at another site than the first leaves.
            let first = at[..choices.len]
                .iter()
                .find_map(|&node| self.nodes.get(node as usize));
            let site = first
                .map(|node| node.site)
                .filter(|&site| !programs[site].is_empty());
            let stays = |lane: usize| {
                at[lane] < UNKNOWN
                    && site.is_some()
                    && (programs.len() == 1 || site == Some(self.nodes[at[lane] as usize].site))
            };
            for &lane in lanes_where(choices.len, &mut kept, |lane| {
                (at[lane] != FAILS) & !stays(lane)
            }) {
                match at[usize::from(lane)] {
                    UNFINISHED => has_unfinished = true,
                    _ => open.push(choices, lane.into()),
                }
            }
            let (kept, Some(site)) = (lanes_where(choices.len, &mut kept, stays), site) else {
                return Ok(has_unfinished);
            };
            if kept.len() < choices.len {
                choices.keep(kept);
                kept.iter()
                    .enumerate()
                    .for_each(|(place, &lane)| at[place] = at[usize::from(lane)]);
            }
            let (at, program) = (&mut at[..choices.len], &programs[site]);
            let (terms, stack) =
                room(columns, self.terms.len() + program.len() + 1).split_at_mut(self.terms.len());
            // Where the output starts with a long stretch that a constant would give, many candidates stay together.
            let mut together = at
                .iter()
                .fold(true, |all, &node| all & (node == at[0]))
                .then_some(at[0]);
            loop {
                for (column, values) in terms.iter_mut().zip(&self.terms) {
                    match together {
                        Some(node) => fill(&mut column.0[..at.len()], values[node as usize]),
                        None => column
                            .0
                            .iter_mut()
                            .zip(&*at)
                            .for_each(|(term, &node)| *term = values[node as usize]),
                    }
                }
                evaluate(stack, program, leaves, choices, &|term| &terms[term]);
                let values = &stack[0].0[..at.len()];
                let Some(node) = together.filter(|_| is_uniform(values)) else {
                    let starts = at.iter_mut().zip(values);
                    starts.for_each(|(node, &value)| {
                        *node = self.follow(together.unwrap_or(*node), value)
                    });
                    break;
                };
                let mut next = self.follow(node, values[0]);
                if next == UNKNOWN && at.len() >= CROWD {
                    // The second miss makes the edge wanted.
                    self.follow(node, values[0]);
                    self.learn(asker)?;
                    next = self.follow(node, values[0]);
                }
                together = Some(next);
                if self
                    .nodes
                    .get(next as usize)
                    .is_none_or(|next| next.site != site)
                {
                    at.fill(next);
                    break;
                }
            }
        }
    }

    #[inline]
    fn follow(&mut self, from: Target, value: i64) -> Target {
        let hash = mix(from.into(), value) as u64;
        let first = (hash >> (64 - SLOTS.ilog2())) as usize;
        let mut slot = first;
        while self.edges[slot].from != EMPTY.from {
            let edge = &self.edges[slot];
            if (edge.from == from) & (edge.value == value) {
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
        slots
            .iter()
            .for_each(|&slot| probes.push(&self.path(slot), None));
        for (slot, probed) in slots.into_iter().zip(asker.probe(None, &probes)?) {
            let depth = self.nodes[self.edges[slot].from as usize].depth + 1;
            self.edges[slot].to = self.target(probed, slot, depth);
        }
        Ok(())
    }

    /// The values from the root to this edge.
    fn path(&self, slot: usize) -> Vec<i64> {
        let earlier = |edge: &&Edge| {
            Some(&self.nodes[edge.from as usize])
                .filter(|node| node.depth > 0)
                .map(|node| &self.edges[node.parent])
        };
        let mut values = Vec::from_iter(
            std::iter::successors(Some(&self.edges[slot]), earlier).map(|edge| edge.value),
        );
        values.reverse();
        values
    }

    fn target(&mut self, probed: Probed, parent: usize, depth: usize) -> Target {
        let row = match (probed.row, probed.ending) {
            (Some(row), _) if depth < MAX_DEPTH => row,
            (_, Ending::Failed | Ending::Short) => return FAILS,
            (_, Ending::Unfinished) => return UNFINISHED,
            _ => return UNKNOWN,
        };
        for (term, values) in self.terms.iter_mut().enumerate() {
            values.push(row.terms.get(term).copied().unwrap_or(0));
        }
        self.nodes.push(Node {
            site: row.site,
            parent,
            depth,
        });
        self.nodes.len() as Target - 1
    }
}
