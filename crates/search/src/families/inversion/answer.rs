//! Fills the hole of a partial answer, and offers the whole.

use super::catalogue::EntryId;
use super::chains::flattened;
use super::frame::{Frame, Move};
use super::step::{LANES, RowLanes};
use super::tables::RoundTables;
use super::value_table::Hash;
use crate::arithmetic::offset::Offset;
use crate::expr::{Precedence, Side};
use crate::turn::Turn;

pub(super) struct PartialAnswer<'a> {
    pub(super) turn: &'a Turn<'a>,
    pub(super) tables: &'a RoundTables,
    /// From the outside in.
    pub(super) frames: &'a [Frame],
}

impl PartialAnswer<'_> {
    /// Fills the hole with what has these values, as it is or with a constant that is solved for.
    #[inline(never)]
    pub(super) fn fill_exactly(&self, values: &RowLanes) {
        let RoundTables {
            catalogue,
            up_to_offset,
            ..
        } = self.tables;
        for id in catalogue.equal_to(values) {
            self.fill(id, Offset::NONE);
        }
        for hash in Hash::ignoring_offsets(values) {
            for id in up_to_offset.get(hash) {
                let filling = catalogue.values(id);
                let (from, to) = (i128::from(filling[0]), i128::from(values[0]));
                for offset in [
                    Offset::Add(to - from),
                    Offset::From(to + from),
                    Offset::Xor(to ^ from),
                ] {
                    let fits = |lane: usize| {
                        offset.undo(values[lane].into()) == Some(filling[lane].into())
                    };
                    if (0..LANES).all(fits) {
                        self.fill(id, offset);
                    }
                }
            }
        }
    }

    #[inline(never)]
    pub(super) fn fill(&self, filling: EntryId, offset: Offset) {
        let (turn, catalogue, frames) = (self.turn, &self.tables.catalogue, self.frames);
        // Flattening may remove the parentheses, and `0-h` becomes `-h`.
        let offset_bytes =
            offset.bytes(Precedence::Prefix) - usize::from(offset == Offset::From(0));
        let used = frames.last().map_or(0, |frame| frame.used);
        if used + usize::from(catalogue.entry(filling).bytes) + offset_bytes > turn.max_bytes()
            || turn.must_stop()
        {
            return;
        }
        let mut expr = offset.apply(catalogue.expr(filling));
        for Move { step, operand } in frames.iter().rev().filter_map(|frame| frame.taken) {
            let op = step.op;
            // Of two operands that commute, one of the operator's own precedence saves parentheses on the left.
            let is_first = op.commutes() && expr.precedence(&turn.problem.scope) == op.precedence();
            expr = match step.side_beside(catalogue.entry(operand)) {
                Side::Right if !is_first => catalogue.expr(operand).binary(op, expr),
                _ => expr.binary(op, catalogue.expr(operand)),
            };
        }
        turn.offer(flattened(expr.clone()));
        turn.offer(expr);
    }
}
