//! The bank stores short expressions, shortest first. Of those that have the same value on every
//! row, it keeps one. They are ordered by *level*, which for a plain table is their length.
//!
//! Values are 32 bits, and stored by row in blocks of expressions, so that one vector instruction
//! works on many expressions at once.

mod block;
mod cursor;
mod dead_ends;
mod growth;
mod jobs;
mod kernel;
mod word_table;

pub(super) use block::{Block, Id, WIDTH};
use block::{BlockKind, Node};
pub(super) use cursor::BankCursor;
use dead_ends::DeadEnds;
pub(super) use growth::Growth;
pub(super) use kernel::Arithmetic;
pub(super) use word_table::{WordTable, ask_for_huge_pages, mix, prefetch, weights};

use super::expr::{Expr, LARGEST_LITERAL, Op, Precedence};
use super::problem::Problem;
use super::stop::Stop;

pub(super) struct Bank {
    /// In order of level.
    blocks: Vec<Block>,
    rows: usize,
    arithmetic: Arithmetic,
    /// Terms and literals whose level the bank has not reached yet, the longest first.
    leaves: Vec<Leaf>,
    /// What each `Node::Leaf` stands for.
    leaf_exprs: Vec<Expr>,
    /// Every group of terms that an answer needs.
    all_groups: u8,
    dead_ends: DeadEnds,
    /// The bank holds every expression up to this level.
    level: usize,
    is_final: bool,
}

struct Leaf {
    kind: BlockKind,
    node: Node,
    values: Vec<i32>,
}

impl Bank {
    /// If the search is stopped meanwhile, the bank is incomplete and must not be used.
    pub(super) fn new(problem: &Problem, stop: &Stop) -> Self {
        let groups = problem.terms.iter().map(|term| term.group);
        let all_groups = groups.fold(0, |all, group| all | group);
        let mut bank = Self {
            blocks: Vec::new(),
            rows: problem.inputs.len(),
            arithmetic: Arithmetic::new(problem.ty, &problem.scope),
            leaves: Vec::new(),
            leaf_exprs: Vec::new(),
            all_groups,
            dead_ends: DeadEnds::new(problem, all_groups, stop),
            level: 0,
            is_final: false,
        };
        for n in stop.cut_short(1..=LARGEST_LITERAL) {
            bank.add_leaf(problem, Expr::number(n), 0, 0);
        }
        for term in stop.cut_short(&problem.terms) {
            let mut add = |expr| bank.add_leaf(problem, expr, term.group, term.discount);
            // A term that exceeds 32 bits is replaced by its remainders.
            if !add(term.expr.clone()) {
                stop.cut_short(2..1000)
                    .for_each(|n| _ = add(term.expr.clone().with(Op::Rem, n)));
            }
        }
        bank.leaves.reverse();
        bank.leaves
            .sort_by_key(|leaf| std::cmp::Reverse(leaf.kind.level));
        bank
    }

    /// Adds nothing and returns false if one of its values does not fit 32 bits.
    fn add_leaf(&mut self, problem: &Problem, expr: Expr, groups: u8, discount: usize) -> bool {
        let value = |input: &Vec<i128>| problem.eval(&expr, input)?.try_into().ok();
        let Some(values) = problem.inputs.iter().map(value).collect() else {
            return false;
        };
        let bytes = expr.print(&problem.scope).len();
        let kind = BlockKind {
            level: bytes - discount + self.missing_groups(groups),
            bytes,
            precedence: expr.precedence(&problem.scope),
            groups,
            constant: matches!(expr, Expr::Literal(_)),
        };
        let node = Node::Leaf(self.leaf_exprs.len() as u32);
        self.leaves.push(Leaf { kind, node, values });
        self.leaf_exprs.push(expr);
        true
    }

    pub(super) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The literals and terms that its expressions are built from.
    pub(super) fn leaves(&self) -> &[Expr] {
        &self.leaf_exprs
    }

    /// It holds every expression up to this level.
    pub(super) fn level(&self) -> usize {
        self.level
    }

    /// Whether it holds more than literals. Before that, no family can use it.
    pub(super) fn has_a_term(&self) -> bool {
        self.blocks.iter().any(|block| !block.is_constant())
    }

    /// Whether the bank is sure to gain no more expressions of this level.
    pub(super) fn has_all_of(&self, level: usize) -> bool {
        self.is_final || level <= self.level
    }

    /// Whether a block's expressions use every group of terms and are not constant. No other
    /// expression can be an answer.
    pub(super) fn uses_all_groups(&self, block: &Block) -> bool {
        self.has_all_groups(block.kind)
    }

    /// How many groups an expression that has used these still lacks.
    fn missing_groups(&self, groups: u8) -> usize {
        (self.all_groups & !groups).count_ones() as usize
    }

    fn next_leaf_level(&self) -> usize {
        self.leaves
            .last()
            .map_or(usize::MAX, |leaf| leaf.kind.level)
    }

    fn has_all_groups(&self, kind: BlockKind) -> bool {
        !kind.constant && kind.groups == self.all_groups
    }

    pub(super) fn expr(&self, block: &Block, slot: usize) -> Expr {
        let operand = |id: Id| self.expr(&self.blocks[id.block()], id.slot());
        match block.node(slot) {
            Node::Leaf(index) => self.leaf_exprs[index as usize].clone(),
            Node::Unary(op, inner) => operand(inner).unary(op),
            Node::Binary(op, a, b) => operand(a).binary(op, operand(b)),
        }
    }
}

impl Block {
    pub(crate) fn bytes(&self) -> usize {
        self.kind.bytes
    }

    pub(crate) fn level(&self) -> usize {
        self.kind.level
    }

    /// Whether its expressions are literals, perhaps with a prefix.
    pub(crate) fn is_constant(&self) -> bool {
        self.kind.constant
    }

    pub(crate) fn precedence(&self) -> Precedence {
        self.kind.precedence
    }

    /// The bytes of one of its expressions on the left of `op`, with any parentheses.
    pub(crate) fn bytes_before(&self, op: Op) -> usize {
        self.bytes() + self.precedence().parentheses_before(op)
    }

    /// The bytes of one of its expressions on the right of `op`, with any parentheses.
    pub(crate) fn bytes_after(&self, op: Op) -> usize {
        self.bytes() + self.precedence().parentheses_after(op)
    }
}
