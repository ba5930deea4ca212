//! The loops that a filling is tried in: how each runs, and how it is written.

use super::Row;
use crate::expr::{Expr, Op, Scope, Variable};

/// The ranges start at these numbers.
const STARTS: [i128; 3] = [2, 1, 0];

#[derive(Clone, Copy)]
pub(super) struct Skeleton {
    /// The key that gives its items.
    pub(super) key: usize,
    items: Items,
    sink: Sink,
}

#[derive(Clone, Copy, PartialEq)]
enum Items {
    /// From `start` to the key.
    Range { start: i128, is_closed: bool },
    /// In decimal, the last first.
    Digits,
}

#[derive(Clone, Copy, PartialEq)]
enum Sink {
    /// The filling gives the next total, from this one.
    Fold(i128),
    /// These take the items for which the filling is above zero, or else below one.
    All(bool),
    Any(bool),
    Count(bool),
    Sum(bool),
    Last(bool),
}

/// What is done with a loop's result.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comparing {
    Nothing,
    /// A range from 2 says nothing of smaller keys, so they get this result.
    FromTwo(bool),
    AboveKey,
    BelowKey,
    EqualToKey,
    DividesKey,
    Even(bool),
}

impl Comparing {
    pub(super) fn apply(self, result: Option<i128>, key: i128) -> Option<i128> {
        Some(match self {
            Self::FromTwo(below) if key < 2 => below.into(),
            Self::Nothing | Self::FromTwo(_) => result?,
            Self::AboveKey => (result? > key).into(),
            Self::BelowKey => (result? < key).into(),
            Self::EqualToKey => (result? == key).into(),
            Self::DividesKey => (key.checked_rem(result?)? == 0).into(),
            Self::Even(is_even) => ((result? % 2 == 0) == is_even).into(),
        })
    }

    fn spell(self, result: &str, key: &str) -> String {
        match self {
            Self::Nothing => result.into(),
            Self::FromTwo(false) => format!("{key}>1&&{result}"),
            Self::FromTwo(true) => format!("{key}<2||{result}"),
            Self::AboveKey => format!("{key}<{result}"),
            Self::BelowKey => format!("{key}>{result}"),
            Self::EqualToKey => format!("{key}=={result}"),
            Self::DividesKey => format!("{key}%({result})<1"),
            Self::Even(is_even) => format!("({result})%2{}", if is_even { "<1" } else { ">0" }),
        }
    }
}

impl Skeleton {
    /// The folds, or the others, each with the ways in which its result could give the target.
    pub(super) fn all(
        keys: usize,
        are_folds: bool,
        is_predicate: bool,
    ) -> Vec<(Self, Vec<Comparing>)> {
        use Comparing::*;
        let tests = [true, false].into_iter().flat_map(|sense| {
            [Sink::All, Sink::Any, Sink::Count, Sink::Sum, Sink::Last].map(|sink| sink(sense))
        });
        let sinks = if are_folds {
            vec![Sink::Fold(0), Sink::Fold(1)]
        } else {
            tests.collect()
        };
        let ranges = STARTS
            .into_iter()
            .flat_map(|start| [false, true].map(|is_closed| Items::Range { start, is_closed }));
        let mut all = Vec::new();
        for items in ranges.chain(are_folds.then_some(Items::Digits)) {
            for (key, &sink) in (0..keys).flat_map(|key| sinks.iter().map(move |sink| (key, sink)))
            {
                let ways = match (sink, is_predicate) {
                    (Sink::All(_) | Sink::Any(_), true) => {
                        vec![Nothing, FromTwo(false), FromTwo(true)]
                    }
                    (Sink::All(_) | Sink::Any(_), false) => continue,
                    (_, true) => vec![
                        AboveKey,
                        BelowKey,
                        EqualToKey,
                        DividesKey,
                        Even(true),
                        Even(false),
                    ],
                    (_, false) => vec![Nothing],
                };
                all.push((Self { key, items, sink }, ways));
            }
        }
        all
    }

    pub(super) fn is_over_a_range(self) -> bool {
        self.items != Items::Digits
    }

    /// `filling` takes the item and, in a fold, the total. `None` where the loop would panic.
    pub(super) fn run(
        self,
        key: i128,
        filling: &impl Fn(i128, Option<i128>) -> Option<i128>,
    ) -> Option<i128> {
        let mut items = match (self.items, self.sink) {
            (Items::Range { start, is_closed }, _) => start..key + i128::from(is_closed),
            (Items::Digits, Sink::Fold(start)) => {
                let mut rests = std::iter::successors(Some(key), |rest| Some(rest / 10))
                    .take_while(|&rest| rest > 0);
                return rests.try_fold(start, |total, rest| filling(rest % 10, Some(total)));
            }
            (Items::Digits, _) => return None,
        };
        let test = |item, sense| Some((filling(item, None)? > 0) == sense);
        // The first item whose test has this result. `None` if an earlier test panics.
        let find = |items: &mut dyn Iterator<Item = i128>, sense| {
            let mut tested = items.map(|item| test(item, sense).map(|holds| holds.then_some(item)));
            tested
                .find(|found| *found != Some(None))
                .unwrap_or(Some(None))
        };
        match self.sink {
            Sink::Fold(start) => items.try_fold(start, |total, item| filling(item, Some(total))),
            Sink::All(sense) => Some(find(&mut items, !sense)?.is_none().into()),
            Sink::Any(sense) => Some(find(&mut items, sense)?.is_some().into()),
            Sink::Last(sense) => find(&mut items.rev(), sense)?,
            Sink::Count(sense) => items.try_fold(0, |count, item| {
                Some(count + i128::from(test(item, sense)?))
            }),
            Sink::Sum(sense) => items.try_fold(0, |sum, item| {
                Some(sum + item * i128::from(test(item, sense)?))
            }),
        }
    }

    /// `copy` is a free name.
    pub(super) fn spell(
        self,
        comparing: Comparing,
        filling: &Expr,
        scope: &Scope,
        copy: &str,
        rows: &[Row],
    ) -> Vec<String> {
        let [.., item, total] = &scope.variables[..] else {
            return Vec::new();
        };
        let (Variable { text: key, ty, .. }, item, total) =
            (&scope.variables[self.key], &item.text, &total.text);
        let test = |sense| {
            format!(
                "{}{}",
                filling.print(scope),
                if sense { ">0" } else { "<1" }
            )
        };
        let with_item = |code: String| {
            let mut scope = scope.clone();
            let place = scope.variables.len() - 2;
            scope.variables[place].text = code;
            filling.print(&scope)
        };
        let loops = match (self.items, self.sink) {
            (Items::Range { start, is_closed }, sink) => {
                let ending = match sink {
                    Sink::Fold(first) => {
                        format!("fold({first},|{total},{item}|{})", filling.print(scope))
                    }
                    Sink::All(sense) => format!("all(|{item}|{})", test(sense)),
                    Sink::Any(sense) => format!("any(|{item}|{})", test(sense)),
                    Sink::Count(sense) => format!("filter(|&{item}|{}).count()", test(sense)),
                    Sink::Sum(sense) => format!("filter(|&{item}|{}).sum()", test(sense)),
                    Sink::Last(sense) => format!("rfind(|&{item}|{}).unwrap()", test(sense)),
                };
                vec![format!(
                    "({start}..{}{key}).{ending}",
                    if is_closed { "=" } else { "" }
                )]
            }
            (Items::Digits, Sink::Fold(first)) => {
                let mut loops = vec![
                    format!(
                        "{{let(mut {copy},mut {total})=({key},{first});while {copy}>0{{{total}={};{copy}/=10}}{total}}}",
                        with_item(format!("({copy}%10)"))
                    ),
                    format!(
                        "format!(\"{{}}\",{key}).bytes().rfold({first},|{total},{item}|{})",
                        with_item(format!("({item} as {ty}-48)"))
                    ),
                ];
                // Each carry takes nine from a sum of digits.
                let is_sum = matches!(filling, Expr::Binary(Op::Add, a, b) if matches!((&**a, &**b), (Expr::Variable(_), Expr::Variable(_))));
                let largest = rows.iter().map(|row| row.keys[self.key]).max().unwrap_or(0);
                let carries = Vec::from_iter(
                    (1..=largest.max(1).ilog10())
                        .map(|power| format!("{key}/{}", 10i128.pow(power))),
                );
                loops.extend(
                    (is_sum && first == 0 && !carries.is_empty())
                        .then(|| format!("{key}-({})*9", carries.join("+"))),
                );
                loops
            }
            (Items::Digits, _) => Vec::new(),
        };
        loops
            .iter()
            .map(|result| comparing.spell(result, key))
            .collect()
    }
}
