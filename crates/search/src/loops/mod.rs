//! Fits a short loop to a table, such as `(2..n).all(|d|n%d>0)` to a table of primes.
//!
//! A [`Skeleton`] is a loop with one gap. Each of the `fillings` is tried in all the skeletons at once,
//! on the rows with the smallest keys first, as their loops are the shortest.

mod fillings;
mod skeleton;

use std::cell::OnceCell;

use fillings::Fillings;
use golf_source::integer::Integer;
use skeleton::{Comparing, Skeleton};

use crate::expr::{Expr, Scope, Variable};
use crate::request::Request;

/// A loop runs up to a key, or over its digits. It may read one other.
const MAX_KEYS: usize = 2;
/// How many rows a result is tried on. The caller confirms it on the rest.
const MAX_ROWS: usize = 200;
/// Fewer rows fit too many loops by chance.
const MIN_ROWS: usize = 8;
/// A loop over a range is not run on a larger key.
const LONGEST_RANGE: i128 = 2000;
/// A loop does too little on smaller keys to rule much out.
const TELLING_KEY: i128 = 4;
/// For how many items a filling's value is kept, while the skeletons take turns on a row.
const KEPT_VALUES: usize = 48;
/// The highest ranks of a filling that is a test, and of one that updates a total.
const TEST_RANK: usize = 7;
const UPDATE_RANK: usize = 6;

struct Row<'a> {
    keys: &'a [i128],
    target: i128,
}

/// The spellings of the loops of lowest rank that fit, or none. `names` are free for the loop's
/// item, its total and a copy of the key. The request's keys must be of one type, and never negative.
pub fn fit_loops(request: &Request, names: [&str; 3], must_stop: &dyn Fn() -> bool) -> Vec<String> {
    let (keys, ty) = (
        &request.variables,
        request.variables.first().map_or(Integer::I32, |key| key.ty),
    );
    let is_suited = (1..=MAX_KEYS).contains(&keys.len())
        && keys.iter().all(|key| key.ty == ty && !key.is_cast())
        && request.inputs.len() >= MIN_ROWS
        && request.inputs.iter().flatten().all(|&key| key >= 0)
        && request.words.is_none();
    if !is_suited {
        return Vec::new();
    }
    let own = [names[0], names[1]].map(|name| Variable::new(name, ty));
    let scope = Scope {
        variables: keys.iter().cloned().chain(own).collect(),
        wrapping: request.wrapping,
        charset: request.charset,
    };
    let (rows, item, total) = (rows(request), keys.len(), keys.len() + 1);
    let mut kinds = [
        (false, TEST_RANK, (0..=item).collect()),
        (true, UPDATE_RANK, vec![0, item, total]),
    ]
    .map(|(is_fold, last_rank, variables): (_, _, Vec<_>)| {
        let skeletons = Skeleton::all(keys.len(), is_fold, request.question.is_predicate());
        (
            Fillings::new(&variables, &scope),
            skeletons,
            last_rank,
            if is_fold { total } else { item },
        )
    });
    for rank in 1..=TEST_RANK {
        let mut spellings = Vec::new();
        for (fillings, skeletons, _, last) in kinds
            .iter_mut()
            .filter(|(_, _, last_rank, _)| rank <= *last_rank)
        {
            let of_rank = fillings
                .next_rank(must_stop)
                .iter()
                .take_while(|_| !must_stop());
            for filling in of_rank.filter(|filling| filling.reads(item) && filling.reads(*last)) {
                for (skeleton, comparing) in survivors(skeletons, &filling.expr, &rows, &scope) {
                    spellings.extend(skeleton.spell(
                        comparing,
                        &filling.expr,
                        &scope,
                        names[2],
                        &rows,
                    ));
                }
            }
        }
        if !spellings.is_empty() {
            spellings.sort_by_key(String::len);
            return spellings;
        }
    }
    Vec::new()
}

/// Small keys first, with the results mixed, and then a spread of the larger.
fn rows(request: &Request) -> Vec<Row<'_>> {
    let pairs = request.inputs.iter().zip(request.question.targets());
    let mut rows = Vec::from_iter(pairs.map(|(keys, &target)| Row { keys, target }));
    rows.sort_by_key(|row| {
        (
            row.keys.iter().any(|&key| key < TELLING_KEY),
            row.keys.iter().sum::<i128>(),
        )
    });
    let common = rows[0].target;
    let (usual, others): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| row.target == common);
    let [mut usual, mut others] = [usual, others].map(|rows| {
        let (count, stride) = (rows.len(), rows.len().div_ceil(MAX_ROWS / 4).max(1));
        let is_kept = move |index: usize| {
            index < MAX_ROWS / 4
                || index.is_multiple_of(stride)
                || index + TELLING_KEY as usize >= count
        };
        rows.into_iter()
            .zip(0..)
            .filter(move |&(_, index)| is_kept(index))
            .map(|(row, _)| row)
    });
    let mut mixed = Vec::new();
    while let pair @ ([Some(_), _] | [_, Some(_)]) = [others.next(), usual.next()] {
        mixed.extend(pair.into_iter().flatten());
    }
    mixed
}

/// The skeletons that give every row's target with this filling, each with what is done to its result.
fn survivors(
    skeletons: &[(Skeleton, Vec<Comparing>)],
    filling: &Expr,
    rows: &[Row],
    scope: &Scope,
) -> Vec<(Skeleton, Comparing)> {
    // A bit for each way of comparing that is not yet wrong.
    let mut alive = Vec::from_iter(
        skeletons
            .iter()
            .map(|entry| (entry, (1u32 << entry.1.len()) - 1)),
    );
    for row in rows {
        let kept = [const { OnceCell::new() }; KEPT_VALUES];
        let value = |item: i128, total: Option<i128>| {
            let mut values = [0; MAX_KEYS + 2];
            values[..row.keys.len()].copy_from_slice(row.keys);
            values[row.keys.len()..][..2].copy_from_slice(&[item, total.unwrap_or(0)]);
            let evaluate = || filling.eval(scope.variables[0].ty, &values, scope);
            match kept.get(item as usize).filter(|_| total.is_none()) {
                Some(cell) => *cell.get_or_init(evaluate),
                None => evaluate(),
            }
        };
        alive.retain_mut(|((skeleton, ways), bits)| {
            let key = row.keys[skeleton.key];
            if skeleton.is_over_a_range() && key > LONGEST_RANGE {
                return true;
            }
            let result = skeleton.run(key, &value);
            for (bit, way) in ways.iter().enumerate() {
                *bits &= !(u32::from(way.apply(result, key) != Some(row.target)) << bit);
            }
            *bits != 0
        });
        if alive.is_empty() {
            break;
        }
    }
    let first_way = |((skeleton, ways), bits): (&(Skeleton, Vec<Comparing>), u32)| {
        (*skeleton, ways[bits.trailing_zeros() as usize])
    };
    let has_short_ranges = |key: usize| {
        rows.iter()
            .filter(|row| row.keys[key] <= LONGEST_RANGE)
            .count()
            >= MIN_ROWS
    };
    let tried = alive.into_iter().map(first_way);
    tried
        .filter(|(skeleton, _)| !skeleton.is_over_a_range() || has_short_ranges(skeleton.key))
        .collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::Question;

    fn digits(n: i128) -> Vec<i128> {
        n.to_string()
            .bytes()
            .map(|digit| i128::from(digit - b'0'))
            .collect()
    }

    #[rstest]
    #[case::square_free(true, |n| (2..n).all(|d| n % (d * d) != 0).into(), "(2..n).all(|d|n%(d*d)>0)")]
    #[case::a_count_of_divisors(false, |n| (1..=n).filter(|d| n % d == 0).count() as i128, "(1..=n).filter(|&d|n%d<1).count()")]
    #[case::perfect(true, |n| [6, 28, 496].contains(&n).into(), "n==(1..n).filter(|&d|n%d<1).sum()")]
    #[case::a_product_of_digits(false, |n| digits(n).iter().product(), "{let(mut m,mut s)=(n,1);while m>0{s=(m%10)*s;m/=10}s}")]
    #[case::a_digit_sum(false, |n| digits(n).iter().sum(), "n-(n/10+n/100)*9")]
    #[case::noise(false, |n| n * n * 7919 % 1009, "")]
    fn a_loop_is_found_from_its_values(
        #[case] is_test: bool,
        #[case] value: fn(i128) -> i128,
        #[case] expected: &str,
    ) {
        let (keys, values) = (1..600, (1..600).map(value));
        let question = match is_test {
            true => Question::predicate(values.map(|value| value > 0)),
            false => Question::exact(values.collect()),
        };
        let request = Request::new(
            vec![Variable::new("n", Integer::U32)],
            keys.map(|key| vec![key]).collect(),
            question,
        );
        let start = std::cell::Cell::new(0);
        // Enough for the ranks of these loops, and not for all.
        let found = fit_loops(&request, ["d", "s", "m"], &|| {
            start.replace(start.get() + 1)
                > if expected.is_empty() {
                    20_000
                } else {
                    usize::MAX - 1
                }
        });
        assert!(
            found.iter().any(|text| text == expected) || found.is_empty() && expected.is_empty(),
            "{found:?}"
        );
    }
}
