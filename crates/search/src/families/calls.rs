//! One call of `min`, `max`, `pow` or `count_ones`, and up to two steps after it, as in
//! `x.count_ones()*2+1`.
//!
//! The receiver, the argument and the operand of the first step come from the bank. Each round
//! gives them one more level between them. The last step is an offset, which one row decides.

use golf_source::integer::Integer;

use crate::arithmetic::extremes;
use crate::arithmetic::offset::Offset;
use crate::bank::{Bank, Block};
use crate::comparing::Split;
use crate::expr::{Expr, Method, Op, Scope, Side, literal_length};
use crate::problem::Problem;
use crate::strategy::rounds::Rounds;
use crate::strategy::{Family, Strategy, boxed};
use crate::turn::{Progress, Turn};

pub(super) const FAMILY: Family = Family {
    name: "calls",
    strategies: &[(0.25, |problem| Some(boxed(Calls::new(problem))))],
};

/// The fewest bytes that a call adds to its receiver and its argument.
const CALL_BYTES: usize = ".min()".len();
/// The most by which the level of an argument, or of a step's operand, exceeds the lowest term's.
const SHORT_EXTRA_LEVELS: usize = 2;

struct Calls {
    /// Arguments that the bank may lack: 0, and the least and the greatest target.
    bounds: [i128; 3],
    rounds: Rounds<Setting>,
}

/// What is tried on each expression of a block.
struct Setting {
    /// The number of a block of arguments. With `None`, they are the bounds, and `count_ones` is tried.
    arguments: Option<usize>,
    /// The level of the first step's operand, if there is such a step.
    step_level: Option<usize>,
}

#[derive(Clone, Copy)]
enum Operand<'a> {
    Stored(&'a Block, usize),
    Number(i128),
}

#[derive(Clone, Copy)]
struct Call<'a> {
    method: Method,
    receiver: Operand<'a>,
    argument: Option<Operand<'a>>,
}

/// An operator after the call, with its other operand and that operand's side.
type Step<'a> = (Op, Operand<'a>, Side);

impl Calls {
    fn new(problem: &Problem) -> Self {
        let (least, greatest) = extremes(problem.question.targets());
        Self {
            bounds: [0, least, greatest],
            rounds: Rounds::new(),
        }
    }
}

impl Strategy for Calls {
    fn step(&mut self, turn: &Turn, bank: &Bank) -> Progress {
        let (blocks, bounds) = (bank.blocks(), self.bounds);
        let first_term = blocks.iter().find(|block| !block.is_constant());
        let longest = first_term.map_or(0, Block::level) + SHORT_EXTRA_LEVELS;
        let short = &blocks[..blocks.partition_point(|block| block.level() <= longest)];
        let plan = |block: &Block, round: usize| {
            let stored = (0..)
                .zip(short)
                .map(|(at, a)| (Some(at), a.level(), a.len()));
            let all = [(None, 1, bounds.len() + 1)].into_iter().chain(stored);
            let settings = all.filter_map(|(arguments, level, count)| {
                // A step takes an operator too.
                let step_level = match round.checked_sub(block.level() + level)? {
                    0 => None,
                    left => Some(Some(left - 1).filter(|level| (1..=longest).contains(level))?),
                };
                Some((
                    Setting {
                        arguments,
                        step_level,
                    },
                    count,
                ))
            });
            settings.collect()
        };
        let job = |(): &mut (), block: &Block, slot, setting: &Setting, number: usize| {
            let argument = match setting.arguments {
                Some(at) => Some(Operand::Stored(&short[at], number)),
                None => bounds.get(number).copied().map(Operand::Number),
            };
            let step_bytes = setting.step_level.map_or(0, |level| level + 1);
            let calls = Call::all(Operand::Stored(block, slot), argument);
            for call in calls.filter(|call| call.least_bytes() + step_bytes <= turn.max_bytes()) {
                match setting.step_level {
                    None => call.try_alone(turn, bank),
                    Some(level) => {
                        call.try_steps(turn, bank, short.iter().filter(|b| b.level() == level));
                    }
                }
            }
        };
        let last_round = turn.max_bytes().saturating_sub(CALL_BYTES);
        self.rounds.step(turn, bank, last_round, plan, job)
    }
}

/// Every step whose operand is in this block.
fn steps(block: &Block) -> impl Iterator<Item = Step<'_>> {
    let sides = |op: Op| {
        [(op, Side::Right), (op, Side::Left)]
            .into_iter()
            .take(2 - usize::from(op.commutes()))
    };
    Op::ALL
        .into_iter()
        .flat_map(sides)
        .flat_map(move |(op, side)| {
            (block.slots()).map(move |slot| (op, Operand::Stored(block, slot), side))
        })
}

impl Operand<'_> {
    fn value(self, row: usize) -> i128 {
        match self {
            Self::Stored(block, slot) => block.value(row, slot).into(),
            Self::Number(n) => n,
        }
    }

    fn bytes(self) -> usize {
        match self {
            Self::Stored(block, _) => block.bytes(),
            Self::Number(n) => literal_length(n),
        }
    }

    fn expr(self, bank: &Bank) -> Expr {
        match self {
            Self::Stored(block, slot) => bank.expr(block, slot),
            Self::Number(n) => Expr::number(n),
        }
    }
}

impl<'a> Call<'a> {
    /// The calls that join `h` and `other`, or with no other, that take `h` alone.
    fn all(h: Operand<'a>, other: Option<Operand<'a>>) -> impl Iterator<Item = Self> {
        let call = |method, receiver, argument| Self {
            method,
            receiver,
            argument,
        };
        let joined = other.map(|a| {
            [
                call(Method::Min, h, other),
                call(Method::Max, h, other),
                call(Method::Pow, h, other),
                call(Method::Pow, a, Some(h)),
            ]
        });
        let alone = other.is_none().then(|| call(Method::CountOnes, h, None));
        joined.into_iter().flatten().chain(alone)
    }

    fn least_bytes(self) -> usize {
        let operands = self.receiver.bytes() + self.argument.map_or(0, Operand::bytes);
        operands + self.method.name().len() + ".()".len()
    }

    /// A power may exceed the terms' type here, as its own is chosen once it fits the rows.
    fn value(self, row: usize, problem: &Problem) -> Option<i128> {
        let ty = match self.method {
            Method::Pow if problem.ty.bits < i64::BITS => Integer::I64,
            _ => problem.ty,
        };
        let argument = self.argument.map_or(0, |argument| argument.value(row));
        (self.method).apply(self.receiver.value(row), argument, ty, false)
    }

    /// Its value on each row, unless it fails, or is constant or the same as one of its operands.
    fn useful_values(self, problem: &Problem) -> Option<Vec<i128>> {
        let values = (0..problem.inputs.len()).map(|row| self.value(row, problem));
        let values: Vec<_> = values.collect::<Option<_>>()?;
        let differs = |other: Operand| (0..values.len()).any(|row| values[row] != other.value(row));
        let others = [self.receiver, Operand::Number(values[0])];
        (others.into_iter().chain(self.argument).all(differs)).then_some(values)
    }

    fn try_alone(self, turn: &Turn, bank: &Bank) {
        if let Some(offset) = fitting_offset(turn.problem, |row| self.value(row, turn.problem))
            && self.useful_values(turn.problem).is_some()
        {
            self.offer(turn, bank, None, offset);
        }
    }

    fn try_steps(self, turn: &Turn, bank: &Bank, operands: impl Iterator<Item = &'a Block>) {
        let Some(values) = self.useful_values(turn.problem) else {
            return;
        };
        // No step with a literal can part two rows on which the call has one value.
        let needs_a_term = merges_rows(turn.problem, &values);
        let operands = operands.filter(|block| !(needs_a_term && block.is_constant()));
        for step @ (op, other, side) in turn.stop.cut_short(operands.flat_map(steps)) {
            let value = |row: usize| match side {
                Side::Left => op.apply(other.value(row), values[row], Integer::I128, false),
                Side::Right => op.apply(values[row], other.value(row), Integer::I128, false),
            };
            if let Some(offset) = fitting_offset(turn.problem, value) {
                self.offer(turn, bank, Some(step), offset);
            }
        }
    }

    /// Offers the whole in each type that may be its shortest.
    fn offer(self, turn: &Turn, bank: &Bank, step: Option<Step>, offset: Offset) {
        let problem = turn.problem;
        for call in self.spellings(bank, &problem.scope) {
            let whole = offset.apply(match step {
                Some((op, other, side)) => call.join(op, other.expr(bank), side),
                None => call,
            });
            let types = [
                problem.ty,
                Integer::U8,
                Integer::U32,
                Integer::I64,
                Integer::I128,
            ];
            for ty in types.into_iter().chain(problem.request.returns) {
                turn.offer(whole.retyped(ty, &problem.scope));
            }
        }
    }

    /// The ways to write it. They differ in how an exponent becomes a `u32`.
    fn spellings(self, bank: &Bank, scope: &Scope) -> Vec<Expr> {
        let receiver = self.receiver.expr(bank);
        let argument = self.argument.map(|argument| argument.expr(bank));
        let (Method::Pow, Some(exponent)) = (self.method, &argument) else {
            return vec![receiver.call(self.method, argument)];
        };
        let base = match receiver.own_type(scope) {
            Some(_) => receiver,
            None => Expr::Cast(receiver.into(), Some(Integer::I32)),
        };
        let inferred = |inner: Expr| Expr::Cast(inner.into(), None);
        let exponents = [
            exponent.retyped(Integer::U32, scope),
            inferred(exponent.retyped(scope.variables[0].ty, scope)),
            inferred(exponent.clone()),
        ];
        Vec::from(exponents.map(|exponent| base.clone().call(Method::Pow, Some(exponent))))
    }
}

/// Whether two rows that must differ have the same value. It may overlook such a pair.
fn merges_rows(problem: &Problem, values: &[i128]) -> bool {
    let mut last_rows = [0; 64];
    values.iter().enumerate().any(|(row, &value)| {
        let earlier = std::mem::replace(&mut last_rows[value as usize % 64], row);
        values[earlier] == value && problem.question.must_differ(earlier, row)
    })
}

/// The offset that makes these values an answer. For a predicate, a comparison is still to follow.
fn fitting_offset(problem: &Problem, value: impl Fn(usize) -> Option<i128>) -> Option<Offset> {
    let (question, rows) = (&problem.question, 0..problem.inputs.len());
    let (targets, first) = (question.targets(), value(0)?);
    if question.is_predicate() {
        Split::of(
            rows.len(),
            |row| targets[row] != 0,
            |row| value(row).unwrap_or(first),
        )?;
        return Some(Offset::NONE);
    }
    if question.exact_targets().is_none() {
        return question
            .is_answered_by(rows.map(value))
            .then_some(Offset::NONE);
    }
    let mut offsets = [
        targets[0].checked_sub(first).map(Offset::Add),
        targets[0].checked_add(first).map(Offset::From),
        Some(Offset::Xor(targets[0] ^ first)),
    ];
    // Neighbouring rows often differ in the same way by chance, so this starts from the far end.
    for row in rows.rev() {
        let value = value(row)?;
        for offset in &mut offsets {
            offset.take_if(|offset| offset.undo(targets[row]) != Some(value));
        }
        offsets.iter().flatten().next()?;
    }
    offsets.into_iter().flatten().next()
}
