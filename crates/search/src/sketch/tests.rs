//! The search against sketches that are closures in this process.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use golf_source::operator::{Op, Unary};
use rstest::rstest;

use super::candidate::Outline;
use super::forms::{Forms, highest_rank};
use super::portable::driver::{Driver, Ending, Outcome, RunLimits};
use super::*;
use crate::Budget;
use crate::expr::{Expr, Scope, Variable};

const I32: Type = Type::Integer(Integer::I32);

/// A sketch whose sites are bare gaps of one type, over these terms.
fn sketch(gaps: usize, ty: Type, terms: &[(&str, Type)]) -> Sketch {
    let terms = Vec::from_iter(terms.iter().map(|&(text, ty)| Term {
        text: text.into(),
        ty,
    }));
    let site = |gap| Site {
        terms: terms.clone(),
        offered: terms.len(),
        context: Context::Gap(gap),
        ty,
    };
    let gap = |site| Gap {
        site,
        ty,
        is_constant: false,
        places: 1,
        precedence: Precedence::Jump,
    };
    Sketch {
        sites: (0..gaps).map(site).collect(),
        gaps: (0..gaps).map(gap).collect(),
        wrapping: false,
        bound: None,
    }
}

#[rstest]
fn the_machine_agrees_with_the_evaluator(#[values(false, true)] wrapping: bool) {
    let mut rng = fastrand::Rng::with_seed(1);
    for &ty in Integer::ALL.iter().filter(|ty| ty.bits <= 64) {
        let arithmetic = Type::Integer(ty).arithmetic(wrapping);
        for _ in 0..3000 {
            let mut value =
                || arithmetic.wrap(rng.i64(..) >> rng.choice([0, 32, 48, 56, 60, 63]).unwrap());
            let (a, b) = (value(), value());
            let (x, y) = (arithmetic.widen(a), arithmetic.widen(b));
            let binary = Op::ALL.map(|op| (Operation::of(op), op.apply(x, y, ty, wrapping)));
            let others = [
                (Operation::Not, Unary::Not.apply(x, ty, wrapping)),
                (Operation::Neg, Unary::Neg.apply(x, ty, wrapping)),
                (Operation::Greater, Some((x > y).into())),
                (Operation::Min, Some(x.min(y))),
            ];
            for (operation, expected) in binary.into_iter().chain(others) {
                let result = arithmetic.apply(operation, arithmetic.is_wide(), a, b);
                assert_eq!(
                    result,
                    expected.map_or(FAILED, |n| n as i64),
                    "{operation:?} {x} {y} as {ty}"
                );
            }
        }
    }
}

#[rstest]
fn a_form_knows_its_length_and_its_rank_is_within_the_bound(#[values(I32, Type::Bool)] ty: Type) {
    let terms = [
        ("c", Type::Char),
        ("a", I32),
        ("b", I32),
        ("n", Type::Integer(Integer::USIZE)),
        ("*p", I32),
    ];
    let sketch = sketch(1, ty, &terms);
    let (mut forms, mut texts) = (
        [Forms::new(&sketch.gaps[0], &sketch.sites[0])],
        HashSet::new(),
    );
    for rank in 0..=26 {
        forms[0].prepare(rank, usize::MAX, &|| false);
        forms[0].visit(rank, usize::MAX, &mut |form| {
            let mut outline = Outline::default();
            outline.push(0, form, &forms[0]);
            if outline.leaves.iter().all(|leaf| !leaf.is_empty()) {
                let choices = Vec::from_iter(outline.leaves.iter().map(|leaf| leaf.start));
                let text = outline.print(&sketch, &forms, &choices).remove(0);
                let spaces = text.matches("/ *").count();
                assert_eq!(text.len() - spaces, usize::from(form.bytes), "{text}");
                assert!(
                    rank <= highest_rank(forms[0].bytes_in_place(&form)),
                    "{text}"
                );
                // Parsing them all would be slow.
                if texts.len() % 20 == 0 {
                    let parsed = syn::parse_str(&text).unwrap_or_else(|_| panic!("{text}"));
                    assert_eq!(Precedence::of(&parsed), form.precedence, "{text}");
                }
                texts.insert(text);
            }
            true
        });
    }
    let wanted: &[&str] = match ty {
        Type::Bool => &["c>' '", "a>0&&a>0", "0==a%2"],
        _ => &[
            "a+c as i32",
            "a.pow(2)",
            "(a>0)as i32",
            "-!a",
            "1<<n",
            "(a+1)%2",
        ],
    };
    wanted
        .iter()
        .for_each(|text| assert!(texts.contains(*text), "{text}"));
}

/// Takes the value of a site, given its terms, and gives the numbers that are printed.
type Program = fn(
    &mut dyn FnMut(usize, &[i64]) -> Option<i64>,
    &mut dyn FnMut(i64) -> Option<()>,
) -> Option<()>;

const LAST_DIGIT: Program = |site, print| {
    let mut a = 7;
    (1..30).try_for_each(|i| {
        a = site(0, &[a, i])?;
        print(a % 10)
    })
};
const HIDDEN_SUM: Program = |site, print| {
    (2..20).try_for_each(|a| {
        print(
            (1..a)
                .map(|i| Some(site(0, &[a, i])? & 1))
                .sum::<Option<i64>>()?,
        )
    })
};
const TWO_UPDATES: Program = |site, print| {
    let (mut a, mut b) = (3, 5);
    (1..20).try_for_each(|_| {
        a = site(0, &[a, b])?;
        b = site(1, &[a, b])?;
        print(a)
    })
};

struct InProcess<'a> {
    program: Program,
    expected: &'a [i64],
    driver: Driver,
}

impl Runner for InProcess<'_> {
    fn ask(&mut self, request: &[i64], _: &dyn Fn() -> bool) -> Result<Option<Vec<i64>>> {
        let mut run = |driver: &mut Driver, _: RunLimits, _| {
            let (mut stopped, mut position, mut mistake) = (Ending::Failed, 0, 0);
            let mut site = |site, terms: &[i64]| {
                let value = driver.value(site, terms);
                stopped = if value.is_none() {
                    Ending::NewRow
                } else {
                    Ending::Failed
                };
                value.filter(|&value| value != FAILED)
            };
            let mut print = |number: i64| {
                mistake = if number == self.expected[position] {
                    0
                } else {
                    2 * number + 1
                };
                (mistake == 0).then(|| position += 1)
            };
            let ending = (self.program)(&mut site, &mut print).map_or(stopped, |()| Ending::Passed);
            Outcome {
                ending,
                progress: (0, position),
                mistake,
            }
        };
        let mut reply = Vec::new();
        self.driver.answer(request, &mut run, &mut reply);
        Ok(Some(reply))
    }

    fn expected_numbers(&self, (_, position): (usize, usize)) -> Vec<i64> {
        self.expected[position..].iter().take(1).copied().collect()
    }
}

/// The shortest that has been offered.
struct Shortest(Mutex<usize>);

impl Referee for Shortest {
    fn max_bytes(&self) -> usize {
        *self.0.lock().unwrap() - 1
    }

    fn offer(&self, texts: &[String]) -> Result<()> {
        let mut shortest = self.0.lock().unwrap();
        *shortest = texts.concat().len().min(*shortest);
        Ok(())
    }

    fn has_time(&self) -> bool {
        true
    }

    fn is_satisfied(&self) -> bool {
        false
    }
}

/// Every expression of up to this many bytes over two variables and the digits, with no normal form.
fn all_expressions(max_bytes: usize, scope: &Scope) -> Vec<(Expr, usize)> {
    let leaves = (0..2).map(Expr::Variable).chain((0..10).map(Expr::Literal));
    let mut all = Vec::from_iter(leaves.map(|leaf| (leaf, 1)));
    for bytes in 2..=max_bytes {
        let mut new = Vec::new();
        for (a, left) in &all {
            new.extend([Unary::Neg, Unary::Not].map(|op| a.clone().unary(op)));
            for (b, _) in all.iter().take_while(|(_, right)| left + right < bytes) {
                new.extend(Op::ALL.map(|op| a.clone().binary(op, b.clone())));
            }
        }
        all.extend(
            new.into_iter()
                .filter(|expr| expr.print(scope).len() == bytes)
                .map(|expr| (expr, bytes)),
        );
    }
    all
}

/// Whatever is planted, the search finds a filling no longer, and has then tried all shorter ones.
#[rstest]
#[case(LAST_DIGIT, 1, 5)]
#[case(HIDDEN_SUM, 1, 5)]
#[case(TWO_UPDATES, 2, 3)]
fn a_finished_search_misses_nothing(
    #[case] program: Program,
    #[case] gaps: usize,
    #[case] bytes: usize,
) {
    let variables = ["a", "i"]
        .map(|name| Variable::new(name, Integer::I32))
        .into();
    let scope = Scope {
        variables,
        wrapping: false,
        charset: golf_source::quoted::Charset::Any,
    };
    let (all, mut rng) = (all_expressions(bytes, &scope), fastrand::Rng::with_seed(1));
    let mut shortest = HashMap::<Vec<i64>, usize>::new();
    for _ in 0..4000 {
        let (filling, mut output) = (
            Vec::from_iter((0..gaps).filter_map(|_| rng.choice(&all))),
            Vec::new(),
        );
        let mut site = |site: usize, terms: &[i64]| {
            Some(
                filling[site]
                    .0
                    .eval(Integer::I32, &[terms[0].into(), terms[1].into()], &scope)?
                    as i64,
            )
        };
        if program(&mut site, &mut |number| {
            output.push(number);
            Some(())
        })
        .is_some()
            && HashSet::<&i64>::from_iter(&output).len() > 4
        {
            let known = shortest.entry(output).or_insert(usize::MAX);
            *known = filling
                .iter()
                .map(|(_, bytes)| bytes)
                .sum::<usize>()
                .min(*known);
        }
    }
    let mut planted = Vec::from_iter(shortest);
    planted.sort();
    let sketch = sketch(gaps, I32, &[("a", I32), ("i", I32)]);
    for (expected, bytes) in rng.choose_multiple(&planted, 12) {
        let (mut enumeration, referee) =
            (Enumeration::new(&sketch), Shortest(Mutex::new(bytes + 1)));
        let budget = Budget {
            time: Duration::MAX,
            memory: 1 << 30,
            threads: 2,
            stop_at: None,
            families: &[],
            interrupted: &AtomicBool::new(false),
        };
        let new_runner = || {
            Box::new(InProcess {
                program,
                expected,
                driver: Driver::default(),
            }) as Box<dyn Runner>
        };
        assert!(enumeration.run(budget, &new_runner, &referee).unwrap());
        assert!(referee.max_bytes() < *bytes, "{expected:?} in {bytes}");
        assert_eq!(
            enumeration.completeness(referee.max_bytes()).bytes,
            referee.max_bytes()
        );
    }
}
