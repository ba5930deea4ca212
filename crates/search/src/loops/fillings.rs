//! Lists small expressions by rank, in which a variable or an operator counts 1 and a literal 2.

use std::collections::HashSet;

use golf_source::integer::Integer;

use crate::expr::{Expr, Op, Scope};

const LITERALS: [u8; 6] = [1, 2, 3, 5, 9, 10];
const LITERAL_RANK: usize = 2;
/// Expressions that agree on this many rows of small numbers count as the same.
const PROBES: usize = 12;

pub(super) struct Filling {
    pub(super) expr: Expr,
    /// A bit for each variable that it reads.
    variables: u8,
    probes: [Option<i32>; PROBES],
}

pub(super) struct Fillings {
    /// The leaves are there from the start.
    by_rank: Vec<Vec<Filling>>,
    listed: usize,
    seen: HashSet<[Option<i32>; PROBES]>,
    /// Whether a value may be negative.
    is_signed: bool,
}

impl Filling {
    pub(super) fn reads(&self, variable: usize) -> bool {
        self.variables >> variable & 1 > 0
    }
}

impl Fillings {
    pub(super) fn new(variables: &[usize], scope: &Scope) -> Self {
        let mut random = fastrand::Rng::with_seed(0);
        // The first variables are keys, which tend to be larger than a loop's item.
        let variable = |&index: &usize| Filling {
            expr: Expr::Variable(index),
            variables: 1 << index,
            probes: [(); PROBES].map(|()| {
                Some(random.i32(
                    1..if index + 2 < scope.variables.len() {
                        60
                    } else {
                        14
                    },
                ))
            }),
        };
        let literal = |n: u8| Filling {
            expr: Expr::number(n),
            variables: 0,
            probes: [Some(n.into()); PROBES],
        };
        let mut by_rank = vec![Vec::new(), variables.iter().map(variable).collect()];
        by_rank.resize_with(LITERAL_RANK, Vec::new);
        by_rank.push(LITERALS.map(literal).into());
        Self {
            seen: by_rank.iter().flatten().map(|leaf| leaf.probes).collect(),
            by_rank,
            listed: 0,
            is_signed: scope.variables[0].ty.is_signed(),
        }
    }

    /// Those of rank 1, then 2, and so on. If it has to stop, some are missing.
    pub(super) fn next_rank(&mut self, must_stop: &dyn Fn() -> bool) -> &[Filling] {
        self.listed += 1;
        let (rank, ty) = (
            self.listed,
            if self.is_signed {
                Integer::I32
            } else {
                Integer::U32
            },
        );
        let mut new = Vec::new();
        for left_rank in 1..rank - 1 {
            for left in self.by_rank[left_rank].iter().take_while(|_| !must_stop()) {
                let rights = self.by_rank[rank - 1 - left_rank]
                    .iter()
                    .filter(|right| left.variables | right.variables > 0);
                for (right, op) in rights.flat_map(|right| Op::ALL.map(|op| (right, op))) {
                    let probes = std::array::from_fn(|row| {
                        op.apply(
                            left.probes[row]?.into(),
                            right.probes[row]?.into(),
                            ty,
                            false,
                        )?
                        .try_into()
                        .ok()
                    });
                    if probes.iter().flatten().count() > PROBES / 2 && self.seen.insert(probes) {
                        new.push(Filling {
                            expr: left.expr.clone().binary(op, right.expr.clone()),
                            variables: left.variables | right.variables,
                            probes,
                        });
                    }
                }
            }
        }
        if rank > LITERAL_RANK {
            self.by_rank.push(new);
        }
        &self.by_rank[rank]
    }
}
