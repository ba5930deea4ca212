//! Checks every candidate on every row, and keeps the best of each family.
//!
//! The families work with estimates and shortcuts. Only what passes here counts,
//! so a mistake in one of them can lose an answer but never give a wrong one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use golf_source::integer::Integer;

use super::comparing::{COMPARISON_BYTES, Split};
use super::expr::{Comparison, Expr, Op, Predicate};
use super::findings::{FamilyId, Found, Operand};
use super::problem::Problem;
use super::request::{ResultForm, WordLayout};
use super::stop::Stop;

pub(super) struct BestResults<'a> {
    problem: &'a Problem,
    stop: &'a Stop<'a>,
    best: Mutex<Vec<Found>>,
    /// The shortest predicate that is false on the true rows, and true on the false.
    opposite: Mutex<Option<Found>>,
    /// The length of each family's best result, which can be read without the lock.
    lengths: Vec<AtomicUsize>,
    shortest: AtomicUsize,
    on_improvement: &'a (dyn Fn(&Found) + Sync),
}

impl<'a> BestResults<'a> {
    pub(super) fn new(
        problem: &'a Problem,
        stop: &'a Stop<'a>,
        family_count: usize,
        on_improvement: &'a (dyn Fn(&Found) + Sync),
    ) -> Self {
        Self {
            problem,
            stop,
            best: Mutex::default(),
            opposite: Mutex::default(),
            lengths: (0..family_count).map(|_| usize::MAX.into()).collect(),
            shortest: usize::MAX.into(),
            on_improvement,
        }
    }

    pub(super) fn shortest(&self) -> usize {
        self.shortest.load(Relaxed)
    }

    pub(super) fn shortest_of(&self, family: FamilyId) -> usize {
        self.lengths[family.index].load(Relaxed)
    }

    /// The longest that an integer expression may be, if its result is to be shorter than `length`.
    pub(super) fn max_bytes_to_beat(&self, length: usize) -> usize {
        let request = &self.problem.request;
        let comparison = usize::from(request.question.is_predicate()) * COMPARISON_BYTES;
        length.saturating_sub(1 + request.overhead() + comparison)
    }

    /// Keeps `expr` if it is right and is its family's shortest, unless the search has stopped. For a
    /// predicate, it is right if a comparison with a constant makes it so.
    pub(super) fn offer(&self, family: FamilyId, expr: Expr) {
        self.offer_until(self.stop, family, expr);
    }

    /// Like `offer`, but works after the search has stopped, so that every table has an answer.
    pub(super) fn offer_fallback(&self, family: FamilyId, expr: Expr) {
        self.offer_until(&Stop::new(&AtomicBool::new(false)), family, expr);
    }

    fn offer_until(&self, stop: &Stop, family: FamilyId, expr: Expr) {
        if self.problem.question.is_predicate() {
            return self.try_comparisons(stop, family, &expr);
        }
        let scope = &self.problem.scope;
        let try_as = |expr: &Expr, ty| self.try_as(stop, family, expr, ty);
        let request = &self.problem.request;
        match (request.returns, expr.own_type(scope)) {
            // A cast to `char` does not give a type to an expression that has none.
            (Some(wanted), own) if own.map_or(request.gives_char, |own| own != wanted) => {
                try_as(&Expr::Cast(expr.clone().into(), None), wanted);
                for cast in expr.casts(wanted, scope) {
                    try_as(&cast, wanted);
                }
            }
            (Some(ty), _) | (None, Some(ty)) => _ = try_as(&expr, ty),
            (None, None) => {
                let narrow = [Integer::I32, self.problem.ty, Integer::U32];
                let wide = [Integer::I64, Integer::U64, Integer::I128];
                _ = narrow.into_iter().chain(wide).any(|ty| try_as(&expr, ty));
            }
        }
    }

    /// Returns true if `expr` is right as a `ty` or is too long anyway: no other type need be tried.
    fn try_as(&self, stop: &Stop, family: FamilyId, expr: &Expr, ty: Integer) -> bool {
        let Problem { request, scope, .. } = self.problem;
        // A wrong type usually fails on the first row. Seeing that is cheaper than printing a long lookup.
        let fails = |input: &Vec<i128>| expr.eval(ty, input, scope).is_none();
        if stop.is_set() || request.inputs.first().is_some_and(fails) {
            return false;
        }
        let (text, overhead) = match request.gives_char {
            true => (expr.print_char(ty, scope), request.form.head().len()),
            false => (Some(expr.print(scope)), request.overhead()),
        };
        let Some(text) = text else { return false };
        if text.len() + overhead >= self.shortest_of(family) {
            return true;
        }
        if !request.question.is_answered_by(self.values(stop, expr, ty)) {
            return false;
        }
        let (text, returns) = match &request.words {
            None if request.gives_char => (Some(text), "char".into()),
            None => (Some(text), ty.to_string()),
            Some(words) => (
                self.word_picked_by(expr, &**words),
                words.type_name().into(),
            ),
        };
        let Some(text) = text.map(|text| request.form.around(text)) else {
            return false;
        };
        let operand = (request.words.is_none() && !request.gives_char).then(|| Operand {
            precedence: expr.precedence(scope),
            has_own_type: expr.own_type(scope).is_some(),
            values: (request.inputs.iter())
                .filter_map(|input| expr.eval(ty, input, scope))
                .collect(),
        });
        self.record(Found {
            text,
            returns,
            family,
            operand,
        });
        true
    }

    fn word_picked_by(&self, index: &Expr, words: &dyn WordLayout) -> Option<String> {
        let Problem { request, scope, .. } = self.problem;
        let value = |input: &Vec<i128>| index.eval(Integer::USIZE, input, scope)?.try_into().ok();
        let values: Vec<_> = request.inputs.iter().map(value).collect::<Option<_>>()?;
        let argument = index.print(scope);
        // Brackets take several types, so they do not tell rustc what `as _` means.
        let is_inferred = matches!(index, Expr::Cast(_, None));
        let scaled = |stride: usize| match stride {
            _ if is_inferred => None,
            1 => Some(argument.clone()),
            _ => Some(index.clone().times(stride as u32).print(scope)),
        };
        words.around(&values, &argument, &scaled)
    }

    fn values(&self, stop: &Stop, expr: &Expr, ty: Integer) -> impl Iterator<Item = Option<i128>> {
        let Problem { request, scope, .. } = self.problem;
        let inputs = request.inputs.iter();
        inputs.map(move |input| expr.eval(ty, input, scope).filter(|_| !stop.is_set()))
    }

    /// Keeps `predicate` or its negation, whichever is right. The other may be kept as the opposite.
    pub(super) fn offer_predicate(&self, family: FamilyId, predicate: &Predicate) {
        self.try_predicate(self.stop, family, predicate);
    }

    /// Like `offer_predicate`, but works after the search has stopped.
    pub(super) fn offer_fallback_predicate(&self, family: FamilyId, predicate: &Predicate) {
        self.try_predicate(&Stop::new(&AtomicBool::new(false)), family, predicate);
    }

    /// Offers the shortest comparisons that make an integer expression into an answer.
    fn try_comparisons(&self, stop: &Stop, family: FamilyId, expr: &Expr) {
        let Problem {
            scope,
            inputs,
            question,
            ..
        } = self.problem;
        let types = match expr.own_type(scope) {
            Some(own) => &[own][..],
            None => &[
                Integer::I32,
                Integer::U32,
                Integer::I64,
                Integer::U64,
                Integer::I128,
            ],
        };
        let values_as = |ty| {
            let value = |input: &Vec<i128>| expr.eval(ty, input, scope).filter(|_| !stop.is_set());
            Some((ty, inputs.iter().map(value).collect::<Option<Vec<_>>>()?))
        };
        let Some((ty, values)) = types.iter().copied().find_map(values_as) else {
            return;
        };
        let truth = |row: usize| question.targets()[row] != 0;
        let Some(split) = Split::of(values.len(), truth, |row| values[row]) else {
            return;
        };
        for (comparison, constant) in split.comparisons() {
            let predicate = Predicate::against(expr.clone(), ty, comparison, constant, scope);
            self.try_predicate(stop, family, &predicate);
        }
        // A comparison can take the place of the last step: `a-b>0` is `a>b`, and `a+5>9` is `a>4`.
        if let Expr::Binary(Op::Add | Op::Sub | Op::Xor | Op::Mul | Op::Div, a, b) = expr {
            match (&**a, &**b) {
                (inner, Expr::Literal(_)) | (Expr::Literal(_), inner) => {
                    self.try_comparisons(stop, family, inner);
                }
                _ => {
                    for comparison in [Comparison::Equal, Comparison::Less, Comparison::Greater] {
                        let predicate =
                            Predicate::compare((**a).clone(), comparison, (**b).clone());
                        self.try_predicate(stop, family, &predicate);
                    }
                }
            }
        }
    }

    fn try_predicate(&self, stop: &Stop, family: FamilyId, predicate: &Predicate) {
        let Problem { request, scope, .. } = self.problem;
        let value = |predicate: &Predicate, input: &[i128]| {
            predicate
                .eval(input, scope)
                .filter(|_| !stop.is_set())
                .map(i128::from)
        };
        let negated = predicate.negated();
        let first_target = self.problem.question.targets()[0];
        let (right, opposite) = match value(predicate, &self.problem.inputs[0]) {
            Some(first) if first == first_target => (predicate, &negated),
            Some(_) => (&negated, predicate),
            None => return,
        };
        let found = |predicate: &Predicate| Found {
            text: request.form.around(predicate.print(scope)),
            returns: "bool".into(),
            family,
            operand: None,
        };
        let answers = |predicate, flip: i128| {
            let values = request.inputs.iter().enumerate().map(|(row, input)| {
                let value = value(predicate, input)? ^ flip;
                let is_free = request.free_rows.contains(&row);
                Some(if is_free {
                    request.question.targets()[row]
                } else {
                    value
                })
            });
            request.question.is_answered_by(values)
        };
        let result = found(right);
        if result.text.len() < self.shortest_of(family) && answers(right, 0) {
            self.record(result);
        }
        // A challenge's solution cannot use a negated answer.
        let result = found(opposite);
        if matches!(request.form, ResultForm::Bare) && result.text.len() < self.shortest() {
            let mut best = self.opposite.lock().unwrap_or_else(PoisonError::into_inner);
            let is_shorter = |best: &Found| result.text.len() < best.text.len();
            if best.as_ref().is_none_or(is_shorter) && answers(opposite, 1) {
                *best = Some(result);
            }
        }
    }

    pub(super) fn shorter_opposite(&self) -> Option<Found> {
        let best = self.opposite.lock().unwrap_or_else(PoisonError::into_inner);
        best.clone()
            .filter(|found| found.text.len() < self.shortest())
    }

    fn record(&self, found: Found) {
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        let length = found.text.len();
        if length >= self.lengths[found.family.index].fetch_min(length, Relaxed) {
            return;
        }
        if length < self.shortest.fetch_min(length, Relaxed) {
            (self.on_improvement)(&found);
        }
        best.retain(|other| other.family != found.family);
        best.push(found);
    }

    pub(super) fn into_vec(self) -> Vec<Found> {
        self.best
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
