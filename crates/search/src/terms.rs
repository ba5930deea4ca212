//! Chooses what expressions are built from.
//!
//! For a table, the terms are its variables. A challenge may have many variables, and need only a
//! combination of some, such as `a+b&1`. That combination then becomes one term, and rows on which
//! all the terms agree are merged.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use golf_source::integer::Integer;

use super::expr::{Expr, LARGEST_LITERAL, Op, Scope};
use super::request::{MAX_ROWS, Request, ResultForm};
use super::stop::Stop;

/// Terms are dropped or merged while there are more than this.
const FEW_TERMS: usize = 2;
/// A table with at most this many rows is left unmerged, as merging also rules out some answers.
const FEW_ROWS: usize = 64;
/// The most spellings of one combination, and by how many bytes they may exceed the shortest.
const MAX_SPELLINGS: usize = 12;
const MAX_EXTRA_BYTES: usize = 1;

#[derive(Clone)]
pub(super) struct Term {
    pub(super) expr: Expr,
    /// The same number for every spelling of one combination of variables.
    pub(super) feature: usize,
    /// 0, or one bit that all spellings of this feature share. An expression may use only one term
    /// of each group, once. A long term is seldom worth using twice, and this rule keeps the bank
    /// from filling with expressions that leave another term out.
    pub(super) group: u8,
    /// Bytes that do not count towards its level, so that a long term enters the bank early. All
    /// its spellings have the same discount.
    pub(super) discount: usize,
}

/// One combination of variables, as expressions that all split the rows in the same way. The
/// shortest comes first.
type Feature = Vec<Expr>;

struct TargetRow<'a> {
    /// Its place among the request's rows.
    number: usize,
    input: &'a [i128],
    target: i128,
}

struct Chooser<'a> {
    rows: Vec<TargetRow<'a>>,
    scope: &'a Scope,
    ty: Integer,
    stop: &'a Stop<'a>,
}

/// Returns the terms, and the index of one row for each combination of their values. That list ends
/// at `MAX_ROWS + 1` rows. Once the search is stopped, no more terms are dropped or merged.
pub(super) fn choose(
    request: &Request,
    scope: &Scope,
    ty: Integer,
    stop: &Stop,
) -> (Vec<Term>, Vec<usize>) {
    let rows = request.inputs.iter().zip(request.question.targets());
    let chooser = Chooser {
        rows: rows
            .enumerate()
            .filter(|(number, _)| !request.free_rows.contains(number))
            .map(|(number, (input, &target))| TargetRow {
                number,
                input,
                target,
            })
            .collect(),
        scope,
        ty,
        stop,
    };
    let variable = |index| vec![Expr::Variable(index).casts(ty, scope).remove(0)];
    let mut features: Vec<Feature> = (0..scope.variables.len()).map(variable).collect();
    let is_challenge = !matches!(request.form, ResultForm::Bare);
    if is_challenge {
        chooser.drop_needless(&mut features);
    }
    let mut rows = chooser.representatives(&features);
    let max_rows = |features: &[Feature]| {
        if features.len() > FEW_TERMS {
            FEW_ROWS
        } else {
            MAX_ROWS
        }
    };
    while is_challenge && rows.len() > max_rows(&features) && chooser.merge_a_pair(&mut features) {
        rows = chooser.representatives(&features);
    }

    let length = |expr: &Expr| expr.print(scope).len();
    let use_once = (request.uses_terms_once || is_challenge && features.len() > FEW_TERMS)
        && (2..=u8::BITS as usize).contains(&features.len());
    // A long term must come in before the short ones have filled the bank.
    let shortest = features
        .iter()
        .map(|feature| length(&feature[0]))
        .min()
        .unwrap_or(0);
    let max_level = match (use_once, is_challenge) {
        (true, _) => 1,
        (false, true) => shortest.min(2) + 2,
        (false, false) => shortest + 2,
    };
    let mut terms = Vec::new();
    for (index, feature) in features.into_iter().enumerate() {
        let discount = length(&feature[0]).saturating_sub(max_level);
        let group = if use_once && discount > 0 {
            1 << index
        } else {
            0
        };
        terms.extend(feature.into_iter().map(|expr| Term {
            expr,
            feature: index,
            group,
            discount,
        }));
    }
    (terms, rows)
}

impl Chooser<'_> {
    fn key<'f>(
        &self,
        features: impl IntoIterator<Item = &'f Feature>,
        row: &TargetRow,
    ) -> Vec<Option<i128>> {
        features
            .into_iter()
            .map(|feature| feature[0].eval(self.ty, row.input, self.scope))
            .collect()
    }

    /// The first row for each combination of the features' values, up to `MAX_ROWS + 1` rows.
    fn representatives(&self, features: &[Feature]) -> Vec<usize> {
        let (mut seen, mut rows) = (HashSet::new(), Vec::new());
        for row in &self.rows {
            if rows.len() > MAX_ROWS {
                break;
            }
            if seen.insert(self.key(features, row)) {
                rows.push(row.number);
            }
        }
        rows
    }

    /// Drops, longest first, the features without which the others still decide the output.
    /// One that decides it alone is dropped last.
    fn drop_needless(&self, features: &mut Vec<Feature>) {
        features.sort_by_key(|feature| feature[0].print(self.scope).len());
        if let Some(sole) = features
            .iter()
            .position(|feature| self.determine_target(std::slice::from_ref(feature)))
        {
            features[..=sole].rotate_right(1);
        }
        for index in (0..features.len()).rev() {
            let dropped = features.remove(index);
            if features.len() < FEW_TERMS || !self.determine_target(features) {
                features.insert(index, dropped);
            }
        }
    }

    /// Whether rows that agree on these features always have the same target. Returns false if the
    /// search is stopped first.
    fn determine_target(&self, features: &[Feature]) -> bool {
        let mut outputs = HashMap::new();
        let mut rows = self.rows.iter();
        rows.all(|row| {
            !self.stop.is_set()
                && *outputs.entry(self.key(features, row)).or_insert(row.target) == row.target
        })
    }

    /// Replaces two features by one short expression that keeps all that the target needs from
    /// them. It prefers the pair that removes the most rows, and returns false if it finds none.
    fn merge_a_pair(&self, features: &mut Vec<Feature>) -> bool {
        let pairs =
            (1..features.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let mut merges: Vec<_> = pairs
            .map_while(|pair| Some((pair, self.kinds(features, pair)?)))
            .filter(|(_, (samples, kinds))| samples.len() >= 2 * kinds)
            .collect();
        merges.sort_by_key(|(_, (samples, kinds))| std::cmp::Reverse(samples.len() / kinds));
        for ((first, second), (samples, kinds)) in self.stop.cut_short(merges) {
            let merged = self.spellings(&features[first][0], &features[second][0], &samples, kinds);
            if !merged.is_empty() && !self.stop.is_set() {
                features.remove(second);
                features[first] = merged;
                return true;
            }
        }
        false
    }

    /// Sorts the values of a pair of features into kinds: two values are of one kind if they give
    /// the same target whatever the other features are. Returns a sample row for each value, with
    /// its kind, and the number of kinds; or `None` if the search is stopped.
    fn kinds(
        &self,
        features: &[Feature],
        (first, second): (usize, usize),
    ) -> Option<(Vec<(&TargetRow<'_>, usize)>, usize)> {
        let others = features
            .iter()
            .enumerate()
            .filter(|&(index, _)| index != first && index != second);
        let others: Vec<_> = others.map(|(_, feature)| feature).collect();
        let mut behaviours = BTreeMap::<_, (&TargetRow, BTreeMap<_, _>)>::new();
        for row in &self.rows {
            if self.stop.is_set() {
                return None;
            }
            let pair = self.key([&features[first], &features[second]], row);
            let (_, outputs) = behaviours.entry(pair).or_insert((row, BTreeMap::new()));
            outputs.insert(self.key(others.iter().copied(), row), row.target);
        }
        let kinds = Vec::from_iter(BTreeSet::from_iter(
            behaviours.values().map(|(_, outputs)| outputs),
        ));
        let kind = |outputs| kinds.partition_point(|&other| other < outputs);
        let samples = self
            .stop
            .cut_short(behaviours.values())
            .map(|(row, outputs)| (*row, kind(outputs)));
        Some((samples.collect(), kinds.len())).filter(|_| !self.stop.is_set())
    }

    /// The shortest expressions in `a` and `b` that take one value for each kind of sample.
    fn spellings(
        &self,
        a: &Expr,
        b: &Expr,
        samples: &[(&TargetRow, usize)],
        kinds: usize,
    ) -> Feature {
        let pairs = Op::ALL
            .into_iter()
            .flat_map(|op| [(a, b), (b, a)].map(|(x, y)| x.clone().binary(op, y.clone())));
        let candidates = pairs.flat_map(|pair| {
            let steps = Op::ALL
                .into_iter()
                .flat_map(|op| (1..=LARGEST_LITERAL).map(move |n| (op, n)));
            [pair.clone()]
                .into_iter()
                .chain(steps.map(move |(op, n)| pair.clone().with(op, n)))
        });
        let values = |expr: &Expr| {
            let mut values = vec![None; kinds];
            for (row, kind) in samples {
                let value = expr.eval(self.ty, row.input, self.scope)?;
                if *values[*kind].get_or_insert(value) != value {
                    return None;
                }
            }
            (HashSet::<_>::from_iter(&values).len() == kinds).then_some(values)
        };
        let length = |expr: &Expr| expr.print(self.scope).len();
        let mut found: Vec<_> = self
            .stop
            .cut_short(candidates)
            .filter_map(|expr| Some((values(&expr)?, expr)))
            .collect();
        found.sort_by_cached_key(|(_, expr)| {
            (length(expr), std::cmp::Reverse(expr.precedence(self.scope)))
        });
        let longest = found
            .first()
            .map_or(0, |(_, expr)| length(expr) + MAX_EXTRA_BYTES);
        let mut seen = HashSet::new();
        found.retain(|(values, expr)| {
            length(expr) <= longest
                && seen.insert((values.clone(), expr.precedence(self.scope) as u8))
        });
        found
            .into_iter()
            .map(|(_, expr)| expr)
            .take(MAX_SPELLINGS)
            .collect()
    }
}
