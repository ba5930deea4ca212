//! Lists the forms that a gap's filling can have. A *form* is an expression whose leaves are still
//! open, such as `(v+d)%dd` for any variable, digit and two digits.
//!
//! Forms are listed by *rank*, which is the bits that it takes to pick one of their candidates, and a
//! little for each byte. So the many expressions with long literals do not hold up the few without.

use std::ops::Range;

use golf_source::integer::Integer;
use golf_source::operator::Precedence;

use super::portable::machine::Operation::{self, *};
use super::portable::words::mix;
use super::{Gap, Site, Type};

const OPERATOR_RANK: usize = 5;
const PREFIX_RANK: usize = 5;
const PARENTHESES_RANK: usize = 3;
const METHOD_RANK: usize = 12;
/// For a cast to the gap's own type, and to any other.
const CAST_RANKS: [usize; 2] = [4, 8];
const LONGEST_LITERAL: u32 = 12;
/// No search gets to a longer filling.
const LONGEST_FORM: usize = 60;

#[derive(Clone, Copy)]
pub(super) struct Form {
    pub(super) node: FormNode,
    /// Its place among the [`Forms::types`].
    pub(super) ty: u8,
    pub(super) bytes: u8,
    pub(super) precedence: Precedence,
    pub(super) is_constant: bool,
    pub(super) ends_in_type: bool,
    /// How many candidates it stands for.
    pub(super) count: u64,
}

#[derive(Clone, Copy)]
pub(super) enum FormNode {
    /// Its place among the [`Forms::leaves`].
    Leaf(u8),
    Unary(Operation, u32),
    Binary(Operation, u32, u32),
}

/// Terms or literals of one type and length.
pub(super) struct Leaf {
    /// [`ChosenTerm`] or [`ChosenLiteral`].
    pub(super) operation: Operation,
    pub(super) choices: Range<i64>,
    rank: usize,
    form: Form,
    ends_in_bracket: bool,
}

/// No form of this many bytes has a higher rank. The claim of completeness rests on that.
pub(super) fn highest_rank(bytes: usize) -> usize {
    bytes * OPERATOR_RANK
}

/// The forms of one gap.
pub(super) struct Forms {
    /// The gap's own comes first.
    pub(super) types: Vec<Type>,
    pub(super) leaves: Vec<Leaf>,
    gap: Gap,
    stored: Vec<Form>,
    /// For each rank and type, its stored forms, shortest first.
    ranks: Vec<Vec<Range<u32>>>,
}

impl Form {
    pub(super) fn add_to_hash(&self, hash: i64) -> i64 {
        let parts = match self.node {
            FormNode::Leaf(leaf) => [0, leaf.into(), 0],
            FormNode::Unary(operation, inner) => [operation as u32, inner, 0],
            FormNode::Binary(operation, a, b) => [operation as u32, a, b],
        };
        parts
            .into_iter()
            .fold(hash, |hash, part| mix(hash, part.into()))
    }

    pub(super) fn operation(&self) -> Option<Operation> {
        match self.node {
            FormNode::Leaf(_) => None,
            FormNode::Unary(operation, _) | FormNode::Binary(operation, ..) => Some(operation),
        }
    }
}

impl Forms {
    pub(super) fn new(gap: &Gap, site: &Site) -> Self {
        let terms = &site.terms[..if gap.is_constant { 0 } else { site.offered }];
        let mut forms = Self {
            types: vec![gap.ty],
            leaves: Vec::new(),
            gap: gap.clone(),
            stored: Vec::new(),
            ranks: Vec::new(),
        };
        let (mut start, is_closed) = (0, |term: &super::Term| term.text.ends_with([')', ']']));
        for alike in terms.chunk_by(|a, b| {
            (a.ty, a.text.len(), is_closed(a)) == (b.ty, b.text.len(), is_closed(b))
        }) {
            let (choices, bytes) = (start..start + alike.len() as i64, alike[0].text.len());
            start = choices.end;
            let is_prefixed = alike.iter().any(|term| term.text.starts_with('*'));
            let precedence = if is_prefixed {
                Precedence::Prefix
            } else {
                Precedence::Atom
            };
            let rank = 1 + usize::from(alike.len() > 2) + bytes / 3;
            forms.add_leaf(alike[0].ty, ChosenTerm, choices, bytes, rank, precedence);
            let last = forms.leaves.len() - 1;
            forms.leaves[last].ends_in_bracket = is_closed(&alike[0]);
        }
        if !gap.is_constant {
            // For comparisons, and for `pow` and `count_ones`.
            forms.add_type(Type::Bool);
            forms.add_type(Type::Integer(Integer::U32));
        }
        for ty in forms.types.clone() {
            match ty {
                Type::Integer(_) => forms.add_literals(ty),
                Type::Char => forms.add_leaf(ty, ChosenLiteral, 32..127, 3, 7, Precedence::Atom),
                Type::Bool => {}
            }
        }
        forms
    }

    fn add_literals(&mut self, ty: Type) {
        for digits in 1..=LONGEST_LITERAL {
            let least = if digits == 1 {
                0
            } else {
                10i64.pow(digits - 1)
            };
            let choices = least..(10i64.pow(digits) - 1).min(ty.largest()) + 1;
            if !choices.is_empty() {
                let bytes = digits as usize;
                let rank = if bytes <= 2 {
                    4 * bytes
                } else {
                    highest_rank(bytes)
                } - 1;
                self.add_leaf(ty, ChosenLiteral, choices, bytes, rank, Precedence::Atom);
            }
        }
    }

    fn add_type(&mut self, ty: Type) -> u8 {
        if !self.types.contains(&ty) {
            self.types.push(ty);
        }
        self.types.iter().take_while(|&&other| other != ty).count() as u8
    }

    fn add_leaf(
        &mut self,
        ty: Type,
        operation: Operation,
        choices: Range<i64>,
        bytes: usize,
        rank: usize,
        precedence: Precedence,
    ) {
        let form = Form {
            node: FormNode::Leaf(self.leaves.len() as u8),
            ty: self.add_type(ty),
            bytes: bytes.min(LONGEST_FORM + 1) as u8,
            precedence,
            is_constant: operation == ChosenLiteral,
            ends_in_type: false,
            count: (choices.end - choices.start) as u64,
        };
        self.leaves.push(Leaf {
            operation,
            choices,
            rank,
            form,
            ends_in_bracket: false,
        });
    }

    pub(super) fn get(&self, id: u32) -> &Form {
        &self.stored[id as usize]
    }

    /// For a constant gap, the form of one digit.
    pub(super) fn digit(&self) -> Form {
        self.leaves[0].form
    }

    pub(super) fn memory(&self) -> usize {
        self.stored.capacity() * size_of::<Form>()
    }

    /// What a filling of this form adds to the program. A cast on the outside may be `as _`.
    pub(super) fn bytes_in_place(&self, form: &Form) -> usize {
        let inferred = match form.operation() {
            Some(Cast) => self.type_bytes(0) - 1,
            _ => 0,
        };
        let parentheses = 2 * usize::from(form.precedence < self.gap.precedence);
        (usize::from(form.bytes) - inferred + parentheses) * self.gap.places
    }

    fn type_bytes(&self, ty: u8) -> usize {
        match self.types[usize::from(ty)] {
            Type::Integer(ty) => ty.name().len(),
            Type::Bool | Type::Char => "bool".len(),
        }
    }

    /// Stores all the parts of the forms up to this rank, unless `is_over` comes true first.
    pub(super) fn prepare(&mut self, rank: usize, max_bytes: usize, is_over: &dyn Fn() -> bool) {
        while self.ranks.len() + CAST_RANKS[0] <= rank {
            let (mut new, mut lists) = (Vec::new(), Vec::new());
            for ty in 0..self.types.len() as u8 {
                let start = new.len();
                // A part has at least a prefix round it.
                self.generate(
                    ty,
                    self.ranks.len(),
                    max_bytes.saturating_sub(1),
                    &mut |form| {
                        new.push(form);
                        !is_over()
                    },
                );
                new[start..].sort_by_key(|form| form.bytes);
                let id = |index: usize| (self.stored.len() + index) as u32;
                lists.push(id(start)..id(new.len()));
            }
            if is_over() {
                return;
            }
            self.stored.reserve_exact(new.len());
            self.stored.append(&mut new);
            self.ranks.push(lists);
        }
    }

    /// Visits the gap's fillings of a rank that has been prepared, until `visit` returns false.
    pub(super) fn visit(&self, rank: usize, max_bytes: usize, visit: &mut dyn FnMut(Form) -> bool) {
        self.generate(
            0,
            rank,
            max_bytes.saturating_add(self.type_bytes(0) - 1),
            &mut |form| self.bytes_in_place(&form) > max_bytes || visit(form),
        );
    }

    pub(super) fn has(&self, rank: usize, max_bytes: usize) -> bool {
        let mut has_one = false;
        self.visit(rank, max_bytes, &mut |_| {
            !std::mem::replace(&mut has_one, true)
        });
        has_one
    }

    fn list(&self, ty: u8, rank: Option<usize>) -> impl Iterator<Item = (u32, &Form)> {
        let lists = rank.and_then(|rank| self.ranks.get(rank));
        let ids = lists.map_or(0..0, |lists| lists[usize::from(ty)].clone());
        ids.map(|id| (id, self.get(id)))
    }

    /// `None` once `visit` has returned false.
    fn generate(
        &self,
        ty: u8,
        rank: usize,
        max_bytes: usize,
        visit: &mut dyn FnMut(Form) -> bool,
    ) -> Option<()> {
        let max_bytes = max_bytes.min(LONGEST_FORM);
        let mut visit =
            |form: Form| (usize::from(form.bytes) > max_bytes || visit(form)).then_some(());
        for leaf in &self.leaves {
            if (leaf.form.ty, leaf.rank) == (ty, rank) {
                visit(leaf.form)?;
            }
        }
        for (operation, [first, second], own_rank) in self.ways_to_make(ty) {
            for pairs in 0..=operation.operands() {
                let Some(left) = rank.checked_sub(own_rank + pairs * PARENTHESES_RANK) else {
                    continue;
                };
                if operation.operands() == 1 {
                    for (id, inner) in self.list(first, Some(left)) {
                        if usize::from(operation.parentheses(inner, None)[0]) == pairs
                            && self.is_useful_on(operation, inner)
                        {
                            visit(self.unary(operation, ty, id))?;
                        }
                    }
                    continue;
                }
                for first_rank in 1..left {
                    let mut seconds = self.list(second, Some(left - first_rank));
                    let Some((_, shortest)) = seconds.next() else {
                        continue;
                    };
                    let fits =
                        |a: &Form, b: &Form| usize::from(a.bytes + b.bytes) + 2 * pairs < max_bytes;
                    for (a, left_form) in self
                        .list(first, Some(first_rank))
                        .take_while(|(_, a)| fits(a, shortest))
                    {
                        let seconds = self.list(second, Some(left - first_rank));
                        for (b, right_form) in seconds.take_while(|(_, b)| fits(left_form, b)) {
                            let [around_a, around_b] =
                                operation.parentheses(left_form, Some(right_form));
                            if usize::from(around_a) + usize::from(around_b) == pairs
                                && self.is_normal(operation, a, b)
                            {
                                visit(self.binary(operation, ty, [a, b], pairs, around_b))?;
                            }
                        }
                    }
                }
            }
        }
        Some(())
    }

    /// Each operation that gives this type, with the types of its operands and its own rank.
    fn ways_to_make(&self, ty: u8) -> Vec<(Operation, [u8; 2], usize)> {
        let mut ways = Vec::new();
        let mut add = |operations: &[Operation], types: [u8; 2]| {
            let rank = |operation: Operation| match operation.spelling() {
                (_, Precedence::Prefix) => PREFIX_RANK,
                (_, Precedence::Cast) => CAST_RANKS[usize::from(ty != 0)],
                (_, Precedence::Atom) => METHOD_RANK,
                (symbol, _) => OPERATOR_RANK + symbol.len() - 1,
            };
            ways.extend(
                operations
                    .iter()
                    .map(|&operation| (operation, types, rank(operation))),
            );
        };
        let u32 = Type::Integer(Integer::U32);
        for (other, &other_type) in (0..).zip(&self.types) {
            let is_integer = matches!(other_type, Type::Integer(_));
            match self.types[usize::from(ty)] {
                Type::Integer(integer) => {
                    if other == ty {
                        add(&[Mul, Div, Rem, Add, Sub, And, Xor, Or, Min, Max], [ty; 2]);
                        if integer.is_signed() {
                            add(&[Neg], [ty; 2]);
                        }
                        if !self.gap.is_constant {
                            add(&[Not], [ty; 2]);
                        }
                    } else {
                        add(&[Cast], [other; 2]);
                    }
                    if is_integer {
                        add(&[Shl, Shr], [ty, other]);
                    }
                    if other_type == u32 {
                        add(&[Pow], [ty, other]);
                    }
                    if is_integer && Type::Integer(integer) == u32 {
                        add(&[CountOnes], [other; 2]);
                    }
                }
                Type::Bool if other == ty => add(&[Not, And, Xor, Or, Both, Either], [ty; 2]),
                Type::Bool => add(&[Greater, AtLeast, Equal, Unequal], [other; 2]),
                Type::Char => {}
            }
        }
        ways
    }

    /// Whether `as` needs no space after it. It binds at least as tightly as a cast.
    fn ends_in_bracket(&self, form: &Form) -> bool {
        match form.node {
            FormNode::Leaf(leaf) => self.leaves[usize::from(leaf)].ends_in_bracket,
            FormNode::Unary(Neg | Not, inner) => {
                self.get(inner).precedence < Precedence::Prefix
                    || self.ends_in_bracket(self.get(inner))
            }
            _ => form.precedence == Precedence::Atom,
        }
    }

    fn unary(&self, operation: Operation, ty: u8, id: u32) -> Form {
        let (inner, (symbol, precedence)) = (self.get(id), operation.spelling());
        let is_enclosed = operation.parentheses(inner, None)[0];
        let closing = match operation {
            Cast => usize::from(!is_enclosed && !self.ends_in_bracket(inner)) + self.type_bytes(ty),
            CountOnes => 1,
            _ => 0,
        };
        Form {
            node: FormNode::Unary(operation, id),
            ty,
            bytes: inner.bytes + (symbol.len() + 2 * usize::from(is_enclosed) + closing) as u8,
            precedence,
            ends_in_type: operation == Cast,
            ..*inner
        }
    }

    fn binary(
        &self,
        operation: Operation,
        ty: u8,
        [a, b]: [u32; 2],
        pairs: usize,
        is_right_enclosed: bool,
    ) -> Form {
        let (left, right, (symbol, precedence)) = (self.get(a), self.get(b), operation.spelling());
        let is_method = precedence == Precedence::Atom;
        Form {
            node: FormNode::Binary(operation, a, b),
            ty,
            bytes: left.bytes
                + right.bytes
                + (symbol.len() + 2 * pairs + usize::from(is_method)) as u8,
            precedence,
            is_constant: left.is_constant && right.is_constant,
            ends_in_type: right.ends_in_type && !is_right_enclosed && !is_method,
            count: left.count.saturating_mul(right.count),
        }
    }
}
