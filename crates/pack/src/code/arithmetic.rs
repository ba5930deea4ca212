//! Joins pieces of code by operators.

use golf_source::integer::Integer;
use golf_source::operator::{Op, Precedence};

use super::{Bounds, Code, CodeType, Spelling, bounds_of, ends_in_type, types_holding};

impl Code {
    /// `self op other`
    pub(crate) fn join(&self, op: Op, other: &Self) -> Self {
        match result_bounds(self.bounds, op, other.bounds) {
            Some(bounds) => self.join_within(op, other, bounds),
            None => Self::default(),
        }
    }

    /// The same, where the caller knows the result's bounds better than those of its sides tell.
    pub(crate) fn join_within(&self, op: Op, other: &Self, bounds: Bounds) -> Self {
        let mut spellings = Vec::new();
        for ty in types_holding(bounds) {
            let mut texts = self.texts(op, other, ty);
            if op.commutes() {
                texts.extend(other.texts(op, self, ty));
            }
            texts.sort_by_key(|(ty, text)| (matches!(ty, CodeType::Own(_)), text.len()));
            texts.dedup_by_key(|(ty, _)| *ty);
            let spell = |(ty, text)| Spelling::new(text, ty, op.precedence());
            spellings.extend(texts.into_iter().map(spell));
        }
        let joined = Self::new(spellings, bounds);
        joined.containing(self).containing(other)
    }

    /// The ways to write `self op other` as a `ty`.
    fn texts(&self, op: Op, other: &Self, ty: Integer) -> Vec<(CodeType, String)> {
        let (left, right) = (op.precedence(), tighter_than(op));
        let own = |code: &Self, least| Some(code.own(ty, least)?.at(least));
        let (own_left, inferred_left) = (own(self, left), self.inferred(ty, left));
        let (own_right, inferred_right) = match op.is_shift() {
            true if other.bounds.1 >= ty.bits.into() => return Vec::new(),
            // The count's type does not affect the result's.
            true => (None, other.alone(right)),
            false => (own(other, right), other.inferred(ty, right)),
        };
        let pairs = [
            (CodeType::Inferred(ty), &inferred_left, &inferred_right),
            (CodeType::Own(ty), &own_left, &inferred_right),
            (CodeType::Own(ty), &own_left, &own_right),
            (CodeType::Own(ty), &inferred_left, &own_right),
        ];
        let text = |(ty, a, b): (CodeType, &Option<String>, &Option<String>)| {
            let (a, b) = (a.as_ref()?, b.as_ref()?);
            match op == Op::Shl && ends_in_type(a) {
                true => Some((ty, format!("({a})<<{b}"))),
                false => Some((ty, [a, op.symbol(), b].concat())),
            }
        };
        pairs.into_iter().filter_map(text).collect()
    }

    /// `self op n`, as one step with the last where that is of the same kind.
    pub(crate) fn with(&self, op: Op, n: i128) -> Self {
        if self.is_unchanged_by(op, n) {
            return self.clone();
        }
        match (op, self.digits.as_deref()) {
            (Op::Div, Some((high, base, _))) if n == *base => return high.avoiding(self),
            (Op::Rem, Some((_, base, low))) if n == *base => return low.avoiding(self),
            _ => {}
        }
        let mut code = self.step(op, n);
        let merged = self
            .last_step
            .as_deref()
            .and_then(|(left, last, m)| match op {
                _ if op != *last => None,
                Op::Add => Some((left, m.checked_add(n)?)),
                Op::Mul | Op::Div => Some((left, m.checked_mul(n)?)),
                _ => None,
            });
        if let Some((left, n)) = merged {
            code = code.or(left.step(op, n));
        }
        let (left, n) = merged.unwrap_or((self, n));
        code.last_step = Some((left.clone(), op, n).into());
        code
    }

    fn is_unchanged_by(&self, op: Op, n: i128) -> bool {
        match op {
            Op::Add | Op::Xor => n == 0,
            Op::Mul | Op::Div => n == 1,
            _ => op == Op::Rem && self.bounds.0 >= 0 && self.bounds.1 < n,
        }
    }

    /// `self op n`, left out if it changes nothing, and by a bitwise operator where that is shorter.
    fn step(&self, op: Op, n: i128) -> Self {
        let by = |op, n| self.join(op, &Self::number(n));
        let is_bitwise = n > 1 && n.count_ones() == 1 && self.bounds.0 >= 0;
        match op {
            _ if self.is_unchanged_by(op, n) => self.clone(),
            Op::Add if n < 0 && n > i128::MIN => by(Op::Sub, -n),
            Op::Mul if is_bitwise => by(op, n).or(by(Op::Shl, n.ilog2().into())),
            Op::Div if is_bitwise => by(op, n).or(by(Op::Shr, n.ilog2().into())),
            Op::Rem if is_bitwise => by(op, n).or(by(Op::And, n - 1)),
            _ => by(op, n),
        }
    }

    /// `self*base+digit`, which is within `bounds`. The digit is below the base.
    pub(crate) fn with_digit(&self, base: i128, digit: &Self, bounds: Bounds) -> Self {
        let high = self.with(Op::Mul, base);
        let sum = high.join_within(Op::Add, digit, bounds);
        let mut joined = match base.count_ones() == 1 {
            true => sum.or(high.join_within(Op::Or, digit, bounds)),
            false => sum,
        };
        joined.digits = Some((self.clone(), base, digit.clone()).into());
        joined
    }

    /// The base of its last digit, if it was joined from digits.
    pub(crate) fn last_base(&self) -> Option<i128> {
        self.digits.as_ref().map(|digits| digits.1)
    }

    /// `self.method(argument)`, where both and the result have one type.
    pub(crate) fn call(&self, method: &str, argument: &Self, bounds: Bounds) -> Self {
        let spell = |ty| {
            let receiver = self.own(ty, Precedence::Atom)?.at(Precedence::Atom);
            let text = format!("{receiver}.{method}({})", argument.argument(ty)?);
            Some(Spelling::new(text, CodeType::Own(ty), Precedence::Atom))
        };
        let called = Self::new(types_holding(bounds).filter_map(spell), bounds);
        called.containing(self).containing(argument)
    }

    /// The digit of this number at `place`, counting from the lowest.
    pub(crate) fn digit(&self, base: i128, place: &Self) -> Self {
        if base.count_ones() == 1 {
            let shift = place.with(Op::Mul, base.ilog2().into());
            return self.join(Op::Shr, &shift).with(Op::Rem, base);
        }
        let exponent = u32::try_from(place.bounds.1).ok();
        let largest = exponent.and_then(|exponent| base.checked_pow(exponent));
        let Some((largest, exponent)) = largest.zip(place.argument(Integer::U32)) else {
            return Self::default();
        };
        let power = |ty| {
            let text = format!("{base}{ty}.pow({exponent})");
            Spelling::new(text, CodeType::Own(ty), Precedence::Atom)
        };
        let weight = Self::new(types_holding((1, largest)).map(power), (1, largest));
        let quotient = self.join(Op::Div, &weight.containing(place));
        quotient.with(Op::Rem, base)
    }
}

/// The loosest that the right side of `op` may be without parentheses.
fn tighter_than(op: Op) -> Precedence {
    let tighter = Op::ALL.map(Op::precedence).into_iter().rev();
    let mut tighter = tighter.filter(|&precedence| precedence > op.precedence());
    tighter.next().unwrap_or(Precedence::Cast)
}

/// `None` if it could overflow or panic, or has a negative side where that is not provided for.
fn result_bounds(a: Bounds, op: Op, b: Bounds) -> Option<Bounds> {
    let corners = || {
        let pairs = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)];
        let values = pairs.map(|(a, b)| op.apply(a, b, Integer::I128, false));
        Some(bounds_of(values.into_iter().collect::<Option<Vec<_>>>()?))
    };
    match op {
        Op::Add | Op::Sub | Op::Mul => corners(),
        _ if a.0 < 0 || b.0 < 0 => None,
        Op::Div | Op::Shr => corners(),
        Op::Shl => corners().filter(|_| b.1 < a.1.leading_zeros().into()),
        Op::Rem => (b.0 > 0).then(|| (0, a.1.min(b.1 - 1))),
        Op::And => Some((0, a.1.min(b.1))),
        Op::Or | Op::Xor => Some((0, i128::MAX >> ((a.1 | b.1).leading_zeros() - 1))),
    }
}

#[test]
fn casts_and_parentheses_go_where_they_cost_least() {
    let variable = |ty| Spelling::new("x".into(), CodeType::Own(ty), Precedence::Atom);
    let (int, byte) = (variable(Integer::I32), variable(Integer::U8));
    let (int, byte) = (Code::term(int, (0, 200)), Code::term(byte, (0, 200)));
    let text = |code: Code, ty| code.finish(ty).unwrap().text;
    let index = int
        .with(Op::Div, 7)
        .operand(Integer::USIZE, Precedence::Jump);
    assert_eq!(index.unwrap(), "x as usize/7");
    assert_eq!(text(int.with(Op::Add, 1).with(Op::Rem, 8), None), "x+1&7");
    assert_eq!(text(byte.with(Op::Add, 55), None), "x+55");
    assert_eq!(text(byte.with(Op::Add, 56), None), "x as i32+56");
    assert_eq!(text(int.with(Op::Add, -65).with(Op::Add, 1), None), "x-64");
    assert_eq!(text(byte.clone(), Some(Integer::U64)), "x as _");
    assert!(int.with(Op::Add, i128::MAX).finish(None).is_none());
}
