//! Expressions with their values on sixteen rows, in order of how likely they are in an answer.
//!
//! The bank's order is by bytes, in which `x%97` comes before `(x^y)*x`. But there are ninety literals
//! like 97, so any one of them is rare, while parentheses add no choices at all.

use std::ops::Range;

use multiversion::multiversion;

use super::step::{LANES, RowLanes, lanes_where};
use super::value_table::{BATCH, Hash, ValueTable};
use crate::bank::{Arithmetic, Bank, ask_for_huge_pages};
use crate::expr::{Expr, Op, Precedence, Unary};
use crate::problem::Problem;
use crate::stop::Stop;

/// About how many bits it takes to choose an expression: the sum of those of its parts.
pub(super) type Rarity = u8;
/// An expression's place in the catalogue.
pub(super) type EntryId = u32;

pub(super) const OPERATOR_RARITY: Rarity = 3;
const PREFIX_RARITY: Rarity = 5;
/// For literals of one to four digits. A variable's is 1, and one more for each doubling of their number.
const LITERAL_RARITIES: [Rarity; 4] = [4, 6, 12, 16];
const LITERALS_BELOW: i32 = 10_000;
/// No catalogue gets this far, unless its table has very few different expressions.
pub(super) const MAX_RARITY: Rarity = 48;

#[derive(Clone, Copy)]
enum Node {
    /// Its place in `leaves`.
    Leaf(u32),
    Literal(i32),
    Unary(Unary, EntryId),
    Binary(Op, EntryId, EntryId),
}

/// What decides where an expression can stand, and what it costs there.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) rarity: Rarity,
    pub(super) bytes: u8,
    pub(super) precedence: Precedence,
    pub(super) is_constant: bool,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Values(RowLanes);

#[derive(Clone, Copy)]
struct Candidate {
    values: Values,
    hash: Hash,
    entry: Entry,
    node: Node,
}

pub(super) struct Catalogue {
    entries: Vec<Entry>,
    nodes: Vec<Node>,
    values: Vec<Values>,
    /// The entries of each rarity so far.
    levels: Vec<Range<EntryId>>,
    by_values: ValueTable,
    /// The bank's terms.
    leaves: Vec<(Expr, Entry, RowLanes)>,
    arithmetic: Arithmetic,
    largest_literal: i32,
}

/// The most entries in all, and the most bytes for one.
#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    pub(super) entries: usize,
    pub(super) bytes: usize,
    pub(super) stop: &'a Stop<'a>,
}

impl Catalogue {
    /// `rows` are the table's rows that the lanes stand for.
    pub(super) fn new(
        problem: &Problem,
        bank: &Bank,
        rows: &[usize; LANES],
        max_entries: usize,
    ) -> Self {
        let variable = 1 + problem.terms.len().max(1).ilog2() as Rarity;
        let leaf = |expr: &Expr| {
            let mut values = [0; LANES];
            for (value, &row) in values.iter_mut().zip(rows) {
                *value = problem.eval(expr, &problem.inputs[row])?.try_into().ok()?;
            }
            let entry = Entry {
                rarity: rarity_of(expr, variable),
                bytes: expr.print(&problem.scope).len().try_into().ok()?,
                precedence: expr.precedence(&problem.scope),
                is_constant: false,
            };
            Some((expr.clone(), entry, values))
        };
        let terms = bank
            .leaves()
            .iter()
            .filter(|expr| !matches!(expr, Expr::Literal(_)));
        let mut values = Vec::with_capacity(max_entries + BATCH);
        ask_for_huge_pages(values.spare_capacity_mut());
        Self {
            entries: Vec::new(),
            nodes: Vec::new(),
            values,
            levels: vec![Range::default()],
            by_values: ValueTable::new(0),
            leaves: terms.filter_map(leaf).collect(),
            arithmetic: Arithmetic::new(problem.ty, &problem.scope),
            largest_literal: problem.ty.max.min(LITERALS_BELOW as u128 - 1) as i32,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// That of its rarest expressions.
    pub(super) fn rarity(&self) -> Rarity {
        (self.levels.len() - 1) as Rarity
    }

    #[inline(always)]
    pub(super) fn entry(&self, id: EntryId) -> Entry {
        self.entries[id as usize]
    }

    #[inline(always)]
    pub(super) fn values(&self, id: EntryId) -> &RowLanes {
        &self.values[id as usize].0
    }

    pub(super) fn expr(&self, id: EntryId) -> Expr {
        match self.nodes[id as usize] {
            Node::Leaf(index) => self.leaves[index as usize].0.clone(),
            Node::Literal(n) => Expr::number(n),
            Node::Unary(op, inner) => self.expr(inner).unary(op),
            Node::Binary(op, a, b) => self.expr(a).binary(op, self.expr(b)),
        }
    }

    /// The entries that have just these values.
    pub(super) fn equal_to(&self, values: &RowLanes) -> impl Iterator<Item = EntryId> {
        self.by_values
            .get(Hash::of(values))
            .filter(move |&id| self.values(id) == values)
    }

    /// Adds rarer expressions until it has `wanted`, or as many as the limits allow.
    pub(super) fn grow(&mut self, wanted: usize, limits: Limits) {
        while self.len() < wanted && self.rarity() < MAX_RARITY && !self.is_full(limits) {
            let start = self.len() as EntryId;
            add_level(self, self.rarity() + 1, limits);
            self.levels.push(start..self.len() as EntryId);
        }
    }

    fn is_full(&self, limits: Limits) -> bool {
        self.len() >= limits.entries || limits.stop.is_set()
    }

    /// The entries that make `rarity` with a part of this rarity.
    fn level_before(&self, rarity: Rarity, part: Rarity) -> Range<EntryId> {
        let level = rarity.checked_sub(part);
        level.map_or(0..0, |level| self.levels[usize::from(level)].clone())
    }

    #[inline(always)]
    fn propose(&mut self, batch: &mut Vec<Candidate>, values: RowLanes, entry: Entry, node: Node) {
        let hash = Hash::of(&values);
        self.by_values.prefetch(hash);
        batch.push(Candidate {
            values: Values(values),
            hash,
            entry,
            node,
        });
        if batch.len() == BATCH {
            self.keep_new(batch);
        }
    }

    /// An expression is left out if an equal one is no longer, counting two bytes of parentheses
    /// if that one binds more loosely.
    fn keep_new(&mut self, batch: &mut Vec<Candidate>) {
        self.by_values.make_room(batch.len());
        for &Candidate {
            ref values,
            hash,
            entry,
            node,
        } in &*batch
        {
            let is_as_good = |id| {
                let other = self.entry(id);
                let parentheses = if other.precedence < entry.precedence {
                    2
                } else {
                    0
                };
                other.bytes.saturating_add(parentheses) <= entry.bytes
                    && *self.values(id) == values.0
            };
            if !self.by_values.get(hash).any(is_as_good) {
                self.by_values.insert(hash, self.len() as EntryId);
                self.entries.push(entry);
                self.nodes.push(node);
                self.values.push(*values);
            }
        }
        batch.clear();
    }
}

#[multiversion(targets("x86_64+avx512f+avx512cd+avx512dq+avx512bw+avx512vl", "x86_64+avx2"))]
fn add_level(catalogue: &mut Catalogue, rarity: Rarity, limits: Limits) {
    let (batch, arithmetic) = (&mut Vec::with_capacity(BATCH), catalogue.arithmetic);
    let entry = |bytes: usize, precedence, is_constant| {
        let bytes = u8::try_from(bytes).ok().filter(|_| bytes <= limits.bytes)?;
        Some(Entry {
            rarity,
            bytes,
            precedence,
            is_constant,
        })
    };
    for index in 0..catalogue.leaves.len() {
        let (_, leaf, values) = catalogue.leaves[index];
        if leaf.rarity == rarity && !catalogue.is_full(limits) {
            catalogue.propose(batch, values, leaf, Node::Leaf(index as u32));
        }
    }
    if let Some(zeros) = LITERAL_RARITIES.iter().position(|&other| other == rarity)
        && let Some(literal) = entry(zeros + 1, Precedence::Prefix, true)
    {
        let first = 10i32.pow(zeros as u32);
        for n in first..=catalogue.largest_literal.min(10 * first - 1) {
            if catalogue.is_full(limits) {
                return;
            }
            catalogue.propose(batch, [n; LANES], literal, Node::Literal(n));
        }
    }
    for op in [Unary::Neg, Unary::Not] {
        for id in catalogue.level_before(rarity, PREFIX_RARITY) {
            let inner = catalogue.entry(id);
            let added = if inner.precedence < Precedence::Prefix {
                3
            } else {
                1
            };
            if catalogue.is_full(limits) {
                return;
            }
            if let Some(entry) = entry(
                usize::from(inner.bytes) + added,
                Precedence::Prefix,
                inner.is_constant,
            ) && let Some(values) = arithmetic.unary_by_row(op, catalogue.values(id))
            {
                catalogue.propose(batch, values, entry, Node::Unary(op, id));
            }
        }
    }
    // The tightest operators come first, so that of two equal expressions the tighter is kept.
    for op in Op::ALL {
        for a in 0..catalogue.level_before(rarity, OPERATOR_RARITY).start {
            let left = catalogue.entry(a);
            let mut rights = catalogue.level_before(rarity, OPERATOR_RARITY + left.rarity);
            if op.commutes() {
                rights.start = rights.start.max(a);
            }
            for b in rights {
                let right = catalogue.entry(b);
                if left.is_constant && right.is_constant {
                    continue;
                }
                if catalogue.is_full(limits) {
                    return;
                }
                let Some(values) =
                    arithmetic.binary_by_row(op, catalogue.values(a), catalogue.values(b))
                else {
                    continue;
                };
                let parentheses = |left: Entry, right: Entry| {
                    left.precedence.parentheses_before(op) + right.precedence.parentheses_after(op)
                };
                let (mut added, mut node) = (parentheses(left, right), Node::Binary(op, a, b));
                if op.commutes() && parentheses(right, left) < added {
                    (added, node) = (parentheses(right, left), Node::Binary(op, b, a));
                }
                let bytes =
                    usize::from(left.bytes) + usize::from(right.bytes) + op.symbol().len() + added;
                // A literal is as good as anything else that is constant.
                if lanes_where(|lane| values[lane] != values[0]) != 0
                    && let Some(entry) = entry(bytes, op.precedence(), false)
                {
                    catalogue.propose(batch, values, entry, node);
                }
            }
        }
    }
    catalogue.keep_new(batch);
}

/// A term's rarity. Most are a variable, but one that is too wide comes as its remainders.
fn rarity_of(expr: &Expr, variable: Rarity) -> Rarity {
    match expr {
        Expr::Literal(n) => LITERAL_RARITIES[n.checked_ilog10().unwrap_or(0).min(3) as usize],
        Expr::Binary(_, a, b) => (rarity_of(a, variable).saturating_add(rarity_of(b, variable)))
            .saturating_add(OPERATOR_RARITY),
        _ => variable,
    }
}
