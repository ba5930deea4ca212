//! What every walk of a round reads: the catalogue, and the ways to look a goal up in it.

use multiversion::multiversion;

use super::catalogue::{Catalogue, EntryId, Limits};
use super::index::ValueIndex;
use super::step::LANES;
use super::value_table::{BATCH, Hash, ValueTable};
use crate::bank::Bank;
use crate::stop::Stop;
use crate::turn::Turn;

/// The fraction of the memory that they may take.
const MEMORY_SHARE: f64 = 0.15;
/// What one expression takes in all of them, with its part of the walks' guesses.
const ENTRY_BYTES: usize = 280;
/// That part holds if the threads' operands, all together, are this many times fewer than the entries.
const ENTRIES_PER_OPERAND: usize = 8;
/// With more of either, a step that cannot be interrupted would take too long.
const MAX_ENTRIES: usize = 1 << 22;
const MAX_OPERANDS: usize = 1 << 16;
/// Work on fewer expressions than this is done before another thread would wake.
pub(super) const WORTH_SHARING: usize = 1000;

pub(super) struct RoundTables {
    pub(super) catalogue: Catalogue,
    /// For exact goals: the first entry with each hash that [`Hash::ignoring_offsets`] gives.
    pub(super) up_to_offset: ValueTable,
    /// For other goals. Between them they hold the catalogue, the likeliest expressions first.
    pub(super) indexes: Vec<ValueIndex>,
    /// The most operands to try on one hole.
    pub(super) max_operands: usize,
    /// The fraction of the lanes that do not repeat a row.
    pub(super) distinct_lanes: f32,
}

impl RoundTables {
    /// `rows` are the table's rows that the lanes stand for.
    pub(super) fn new(turn: &Turn, bank: &Bank, rows: &[usize; LANES]) -> Self {
        Self {
            catalogue: Catalogue::new(turn.problem, bank, rows, max_entries(turn)),
            up_to_offset: ValueTable::new(0),
            indexes: Vec::new(),
            max_operands: 0,
            distinct_lanes: turn.problem.inputs.len().min(LANES) as f32 / LANES as f32,
        }
    }

    /// Adds expressions until there are `wanted`, or as many as fit.
    pub(super) fn grow(&mut self, turn: &Turn, wanted: usize) {
        let limits = Limits {
            entries: max_entries(turn),
            bytes: turn.max_bytes(),
            stop: turn.stop,
        };
        let first = self.catalogue.len();
        self.catalogue.grow(wanted, limits);
        let catalogue = &self.catalogue;
        let index = || ValueIndex::new(turn, catalogue, first);
        let mut hash = || add_hashes(&mut self.up_to_offset, catalogue, first, turn.stop);
        let (index, ()) = match catalogue.len() - first {
            0 => (None, ()),
            1..WORTH_SHARING => (index(), hash()),
            _ => turn.pool.join(index, hash),
        };
        self.indexes.extend(index);
        let operands_that_fit = limits.entries / (ENTRIES_PER_OPERAND * turn.budget.threads);
        self.max_operands = operands_that_fit.min(MAX_OPERANDS).min(catalogue.len());
    }
}

fn max_entries(turn: &Turn) -> usize {
    ((turn.budget.memory as f64 * MEMORY_SHARE) as usize / ENTRY_BYTES).min(MAX_ENTRIES)
}

/// Hashes the catalogue's entries from `first` on.
#[multiversion(targets("x86_64+avx512f+avx512cd+avx512dq+avx512bw+avx512vl", "x86_64+avx2"))]
fn add_hashes(table: &mut ValueTable, catalogue: &Catalogue, first: usize, stop: &Stop) {
    let mut batch = Vec::new();
    for start in stop.cut_short((first..catalogue.len()).step_by(BATCH)) {
        table.make_room(2 * BATCH);
        for id in start as EntryId..catalogue.len().min(start + BATCH) as EntryId {
            for hash in Hash::ignoring_offsets(catalogue.values(id)) {
                table.prefetch(hash);
                table.prefetch_filter(hash);
                batch.push((hash, id));
            }
        }
        for (hash, id) in batch.drain(..) {
            if table.get(hash).next().is_none() {
                table.insert(hash, id);
            }
        }
    }
}
