//! Evaluates an expression as rustc would type and run it.

use golf_source::integer::Integer;

use super::{Expr, Method, Scope, Unary};

impl Expr {
    /// The type that the expression has whatever its context. Without one, as for
    /// `99>>x`, it takes the type that is expected of it.
    pub(crate) fn own_type(&self, scope: &Scope) -> Option<Integer> {
        match self {
            Self::Variable(index) => Some(scope.variables[*index].ty),
            Self::Literal(_) | Self::Array(..) | Self::Match(..) => None,
            Self::Unary(_, inner) => inner.own_type(scope),
            Self::Binary(op, a, _) if op.is_shift() => a.own_type(scope),
            Self::Binary(_, a, b) => a.own_type(scope).or_else(|| b.own_type(scope)),
            Self::Cast(_, ty) => *ty,
            Self::Call(Method::CountOnes, ..) => Some(Integer::U32),
            Self::Call(Method::Pow, a, _) => a.own_type(scope),
            Self::Call(_, a, b) => a.own_type(scope).or_else(|| b.as_ref()?.own_type(scope)),
            Self::Bytes(..) => Some(Integer::U8),
        }
    }

    /// Its value as a `ty`, given the variables' values. `None` if it would not
    /// compile or would panic, and also for a `u128` beyond `i128::MAX`.
    pub(crate) fn eval(&self, ty: Integer, row: &[i128], scope: &Scope) -> Option<i128> {
        let held = |n| Some(n).filter(|&n| ty.holds(n));
        // Where nothing is expected, an integer falls back to `i32`.
        let alone =
            |expr: &Self| expr.eval(expr.own_type(scope).unwrap_or(Integer::I32), row, scope);
        let index = |expr: &Self| usize::try_from(expr.eval(Integer::USIZE, row, scope)?).ok();
        match self {
            Self::Variable(index) => Some(row[*index]).filter(|_| scope.variables[*index].ty == ty),
            Self::Literal(n) => held((*n).try_into().ok()?),
            Self::Unary(Unary::Neg, _) if !ty.is_signed() => None,
            Self::Unary(op, inner) => match (op, &**inner) {
                (Unary::Neg, &Self::Literal(n)) => held(0i128.checked_sub_unsigned(n)?),
                _ => op.apply(inner.eval(ty, row, scope)?, ty, scope.wrapping),
            },
            Self::Binary(op, a, b) if op.is_shift() => {
                // An oversized shift by a constant is a compile error even under `-O`.
                let masked = scope.wrapping && !b.is_constant();
                op.apply(a.eval(ty, row, scope)?, alone(b)?, ty, masked)
            }
            Self::Binary(op, a, b) => {
                let (a, b) = (a.eval(ty, row, scope)?, b.eval(ty, row, scope)?);
                op.apply(a, b, ty, scope.wrapping)
            }
            Self::Cast(inner, target) if target.is_none_or(|target| target == ty) => {
                ty.wrap(alone(inner)?)
            }
            Self::Call(method, a, b) => {
                // Only `min` and `max` can be called on an integer whose type is still open.
                let (receiver, argument) = match method {
                    Method::Min | Method::Max => (ty, ty),
                    Method::Pow => (a.own_type(scope).filter(|&own| own == ty)?, Integer::U32),
                    Method::CountOnes => (a.own_type(scope).filter(|_| ty == Integer::U32)?, ty),
                };
                let b = (b.as_ref()).map_or(Some(0), |b| b.eval(argument, row, scope))?;
                method.apply(a.eval(receiver, row, scope)?, b, receiver, scope.wrapping)
            }
            Self::Bytes(bytes, at) if ty == Integer::U8 => bytes.get(index(at)?).map(|&b| b.into()),
            Self::Cast(..) | Self::Bytes(..) => None,
            Self::Array(_, extremes, _) if !extremes.iter().all(|&n| ty.holds(n)) => None,
            Self::Array(items, _, at) => items.get(index(at)?).copied(),
            Self::Match(keys, arms, default) => {
                let key: Option<Vec<_>> = keys.iter().map(alone).collect();
                held(*arms.get(&key?).unwrap_or(default))
            }
        }
    }

    fn is_constant(&self) -> bool {
        match self {
            Self::Literal(_) => true,
            Self::Unary(_, inner) | Self::Cast(inner, _) => inner.is_constant(),
            Self::Binary(_, a, b) => a.is_constant() && b.is_constant(),
            _ => false,
        }
    }
}
