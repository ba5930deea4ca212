//! Holds the evaluator and the printer against rustc, on seeded random expressions.

use fastrand::Rng;
use golf_judge::Profile;
use golf_judge::run::run_program;
use golf_source::Source;
use golf_source::edition::Edition;
use golf_source::integer::Integer;
use golf_source::quoted::Charset;
use rstest::rstest;

use super::{Comparison, Connective, Expr, Method, Op, Predicate, Scope, Unary, Variable};

const ROWS: usize = 4;

fn number(rng: &mut Rng, ty: Integer) -> i128 {
    let bits = if rng.bool() {
        rng.u32(1..6)
    } else {
        rng.u32(1..=ty.bits.min(127))
    };
    let n = rng.i128(..) >> (128 - bits);
    ty.wrap(n).unwrap_or(1).max(-i128::MAX)
}

/// An expression that can be a `ty`. Only leaves are constant, as in the search.
fn expression(rng: &mut Rng, ty: Integer, depth: u32, scope: &Scope) -> Expr {
    let any_type = |rng: &mut Rng| *rng.choice(Integer::ALL).unwrap();
    let index = |rng: &mut Rng| {
        let ty = any_type(rng);
        match rng.bool() {
            true => Expr::Cast(
                expression(rng, ty, depth - 1, scope).into(),
                Some(Integer::USIZE),
            ),
            false => Expr::number(number(rng, Integer::U64))
                .binary(Op::Shr, expression(rng, ty, depth - 1, scope)),
        }
        .with(Op::Rem, 3)
    };
    match if depth == 0 { 0 } else { rng.u8(..19) } {
        0 => Expr::Variable(rng.usize(..2)).casts(ty, scope).remove(0),
        1 => expression(rng, ty, depth - 1, scope).unary(if ty.is_signed() && rng.bool() {
            Unary::Neg
        } else {
            Unary::Not
        }),
        2 => {
            let from = any_type(rng);
            Expr::Cast(expression(rng, from, depth - 1, scope).into(), Some(ty))
        }
        3 => Expr::Bytes(
            (0..3).map(|_| rng.u8(..) >> rng.u8(..4)).collect(),
            index(rng).into(),
        )
        .casts(ty, scope)
        .remove(0),
        4 => Expr::array((0..3).map(|_| number(rng, ty)).collect(), index(rng)),
        5 => {
            // The evaluator checks only the arm that is taken, so each must fit any type.
            let arms = [(vec![rng.i128(0..3)], rng.i128(1..100))].into();
            Expr::Match(vec![Expr::Variable(rng.usize(..2))], arms, rng.i128(1..100))
        }
        6 | 7 => {
            let method = if rng.bool() { Method::Min } else { Method::Max };
            let other = match rng.bool() {
                true => Expr::number(number(rng, ty)),
                false => expression(rng, ty, depth - 1, scope),
            };
            expression(rng, ty, depth - 1, scope).call(method, Some(other))
        }
        8 => {
            let base = match rng.bool() {
                true => Expr::number(rng.u8(..9)),
                false => expression(rng, ty, depth - 1, scope),
            };
            let exponent = match rng.u8(..3) {
                0 => Expr::number(rng.u8(..5)),
                1 => expression(rng, Integer::U32, depth - 1, scope),
                _ => Expr::Cast(Expr::Variable(rng.usize(..2)).into(), None),
            };
            base.casts(ty, scope)
                .remove(0)
                .call(Method::Pow, Some(exponent))
        }
        9 => {
            let from = any_type(rng);
            let receiver = expression(rng, from, depth - 1, scope)
                .casts(from, scope)
                .remove(0);
            receiver
                .call(Method::CountOnes, None)
                .casts(ty, scope)
                .remove(0)
        }
        _ => {
            let op = *rng.choice(&Op::ALL).unwrap();
            let right = if op.is_shift() { any_type(rng) } else { ty };
            let (a, b) = (
                expression(rng, ty, depth - 1, scope),
                expression(rng, right, depth - 1, scope),
            );
            match rng.u8(..3) {
                0 => a.binary(op, b),
                1 => Expr::number(number(rng, ty)).binary(op, b),
                _ if op.is_shift() => a.with(op, rng.u8(..8)),
                _ => a.with(
                    op,
                    Some(number(rng, ty))
                        .filter(|&n| n != 0 && n != -1)
                        .unwrap_or(3),
                ),
            }
        }
    }
}

fn predicate(rng: &mut Rng, depth: u32, scope: &Scope) -> Predicate {
    let ty = *rng.choice(Integer::ALL).unwrap();
    let comparison = *rng.choice(&Comparison::ALL).unwrap();
    let side = |rng: &mut Rng| {
        let depth = rng.u32(..2);
        expression(rng, ty, depth, scope)
    };
    match rng.u8(..if depth == 0 { 4 } else { 9 }) {
        0 if rng.bool() => {
            let (x, ty) = (Expr::Variable(0), scope.variables[0].ty);
            Predicate::against(x, ty, comparison, number(rng, ty), scope)
        }
        0 => {
            let typed = Expr::Variable(rng.usize(..2)).casts(ty, scope).remove(0);
            Predicate::compare(typed, comparison, side(rng))
        }
        1 | 2 => Predicate::against(side(rng), ty, comparison, number(rng, ty), scope),
        3 => {
            let mut ends = [(); 4].map(|()| number(rng, scope.variables[0].ty));
            ends.sort_unstable();
            let second = (ends[2] > ends[1]).then_some((ends[2], ends[3]));
            let patterns = [(ends[0], ends[1])].into_iter().chain(second);
            Predicate::Matches(Expr::Variable(0), patterns.collect())
        }
        4 | 5 => predicate(rng, depth - 1, scope).negated(),
        _ => {
            let connective = [Connective::Or, Connective::And, Connective::Xor][rng.usize(..3)];
            predicate(rng, depth - 1, scope).join(connective, predicate(rng, depth - 1, scope))
        }
    }
}

/// Where the evaluator has a value, rustc's program gives it. Where it has none on
/// one row of several, that program panics.
#[rstest]
#[case::checked(false, 600)]
#[case::wrapping(true, 90)]
#[ignore = "it is slow, so .ci/run runs it apart"]
#[case::wrapping_at_length(true, 600)]
fn rustc_agrees(#[case] wrapping: bool, #[case] expressions: usize) {
    let predicates = expressions / 3;
    let mut rng = Rng::with_seed(u64::from(wrapping));
    let mut program = "fn main(){std::panic::set_hook(Box::new(|_|{}));".to_owned();
    let mut expected = Vec::new();
    while expected.len() < (expressions + predicates) * ROWS {
        let [a, b, ty] = [(); 3].map(|()| *rng.choice(Integer::ALL).unwrap());
        let is_predicate = expected.len() >= expressions * ROWS;
        let chars = [(); 2].map(|()| rng.u8(..4) == 0);
        let variable = |name, ty, is_char| match is_char {
            true => Variable::of_char(name, ty),
            false => Variable::new(name, ty),
        };
        let variables = vec![variable("x", a, chars[0]), variable("y", b, chars[1])];
        let scope = Scope {
            variables,
            wrapping,
            charset: Charset::from_flag(rng.bool()),
        };
        let mut value = |ty, is_char| match number(&mut rng, ty) {
            n if is_char => n
                .rem_euclid(0xd800)
                .min(ty.max.min(u32::MAX.into()) as i128),
            n => n,
        };
        let rows = [(); ROWS].map(|()| [value(a, chars[0]), value(b, chars[1])]);
        let (text, result, values) = if is_predicate {
            let predicate = predicate(&mut rng, 3, &scope);
            let (opposite, value) = (predicate.negated(), |row: [i128; 2]| {
                predicate.eval(&row, &scope)
            });
            let text = predicate.print(&scope);
            for row in rows {
                assert_eq!(
                    opposite.eval(&row, &scope),
                    value(row).map(|truth| !truth),
                    "{text}"
                );
            }
            (
                text,
                "bool".into(),
                rows.map(|row| value(row).map(|truth| truth.to_string())),
            )
        } else {
            let expr = expression(&mut rng, ty, 3, &scope);
            let values = rows.map(|row| expr.eval(ty, &row, &scope).map(|n| n.to_string()));
            match expr
                .print_char(ty, &scope)
                .filter(|_| ty == Integer::U8 && rng.bool())
            {
                Some(text) => (format!("let c:char={text};c as u8"), "u8".into(), values),
                None => (expr.print(&scope), ty.to_string(), values),
            }
        };
        // The evaluator gives up on the upper half of `u128`, where rustc does not.
        let partial = values.contains(&None)
            && (text.contains("u128") || [a, b, ty].contains(&Integer::U128));
        if values.iter().all(Option::is_none) || partial {
            continue;
        }
        let names = scope
            .variables
            .iter()
            .flat_map(|variable| &variable.character);
        let to_char = |name| format!("let {name}=char::from_u32({name} as u32).unwrap();");
        let text = String::from_iter(names.map(to_char)) + &text;
        program += &format!("run::<{a},{b},{result}>(|x,y|{{{text}}},{rows:?});\n");
        expected.extend(rows.iter().zip(values).map(|(row, value)| {
            (
                format!("{text} as {result} on {row:?} of {a}, {b}"),
                value.unwrap_or("panic".into()),
            )
        }));
    }
    program += "}
        fn run<A:TryFrom<i128>,B:TryFrom<i128>,R:ToString>(f:fn(A,B)->R,rows:[[i128;2];4]){
            for[x,y]in rows{
                let call=||f(x.try_into().ok().unwrap(),y.try_into().ok().unwrap()).to_string();
                println!(\"{}\",std::panic::catch_unwind(call).unwrap_or(\"panic\".into()))
            }
        }";
    let profile = if wrapping {
        Profile::Optimized
    } else {
        Profile::Checked
    };
    let output = run_program(
        &Source::new("property.rs", &program),
        Edition::E2024,
        profile,
    )
    .unwrap()
    .unwrap();
    assert_eq!(output.lines().count(), expected.len());
    assert!(output.contains("panic"));
    for (actual, (case, expected)) in output.lines().zip(expected) {
        assert_eq!(actual, expected, "{case}");
    }
}
